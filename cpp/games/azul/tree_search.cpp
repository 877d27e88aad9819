#include "games/azul/tree_search.hpp"

#include <algorithm>
#include <cmath>

namespace boardsim::BOARDSIM_LEVEL::azul {
namespace {

constexpr int kWhole = 1 << 15;

// kWhole, halved for each 256 of the gap.
int halved(int gap) {
    const int part = gap & 255;
    return gap >= 15 * 256 ? 0 : (kWhole - part * 86 + part * part * 22 / 256) >> (gap >> 8);
}

}  // namespace

TreeSearch::TreeSearch(Lookahead& ahead, Budget& budget, const AgentSpec& spec) : ahead_(ahead), budget_(budget) {
    P = {3000, 16, 12, 64, 128, 48, 40, 8, 1000, 16, 12, 0, 0, 0, 0};
    for (int i = 0; i < 32; ++i) if (auto f = spec.options.find("q" + std::to_string(i)); f != spec.options.end()) P[i] = static_cast<int>(f->second[0]);
}

TreeSearch::Rewards TreeSearch::rewards_of(const Forecast& forecast) const {
    const int players = ahead_.rules().players;
    int best = INT_MIN;
    int sum = 0;
    for (const Seat seat : Each<Seat>(players)) { best = std::max(best, forecast.scores[seat]); sum += forecast.scores[seat]; }
    // Sixteenths of a point that double the odds.
    const int doubling = forecast.is_final ? P[10] : P[6] + P[7] * forecast.rounds_left;
    Rewards rewards{};
    int odds = 0;
    for (const Seat seat : Each<Seat>(players)) {
        const int gap = std::min(best - forecast.scores[seat], 100 * kPoint);
        odds += rewards[seat] = halved((gap + (forecast.is_final && gap > 0 ? P[11] : 0)) * 64 / doubling);
    }
    const int share = (1 << 30) / odds;
    for (const Seat seat : Each<Seat>(players)) {
        const int lead = std::clamp(forecast.scores[seat] - sum / players, -200 * kPoint, 200 * kPoint);
        rewards[seat] = (rewards[seat] * share >> 15) + lead * P[5] / 16;
    }
    return rewards;
}

void TreeSearch::add_children(int index, const Rated& rated) {
    const int count = rated.moves.size();
    nodes_[index].first_child = static_cast<int>(nodes_.size());
    nodes_[index].children = static_cast<uint16_t>(count);
    int sum = 0;
    std::array<int, 256> odds;
    for (int i = 0; i < count; ++i) sum += odds[i] = halved((rated.values[0] - rated.values[i]) * P[1] / 16);
    const int share = (1 << 30) / sum;
    for (int i = 0; i < count; ++i) nodes_.push_back({.move = rated.moves[i], .prior = static_cast<uint16_t>(odds[i] * share >> 15)});
}

int TreeSearch::select(Node& node, Seat mover) {
    const int curiosity = static_cast<int>(P[0] * std::sqrt(float(node.visits)));
    int best = 0;
    int best_urge = INT_MIN;
    for (int i = 0; i < node.opened; ++i) {
        const Node& child = nodes_[node.first_child + i];
        const int urge = child.rewards[mover] + static_cast<int>(int64_t{curiosity} * child.urge >> 24);
        if (urge > best_urge) { best_urge = urge; best = i; }
    }
    if (node.opened < node.children) {
        const Node& child = nodes_[node.first_child + node.opened];
        const int urge = node.rewards[mover] - P[8] + static_cast<int>(int64_t{curiosity} * child.prior >> 15);
        if (urge > best_urge) best = node.opened++;
    }
    return node.first_child + best;
}

void TreeSearch::visit(int index) {
    const Seat mover = ahead_.state().player;
    if (nodes_[index].visits == 0) {
        nodes_[index].own = nodes_[index].rewards = rewards_of(ahead_.forecast());
    } else if (!ahead_.is_round_over()) {
        if (nodes_[index].children == 0) {
            Rated rated;
            ahead_.list_moves(rated);
            rated.keep_best(P[2]);
            add_children(index, rated);
            budget_.spend(2);
        }
        const int child = select(nodes_[index], mover);
        {
            const Lookahead::Trial trial(ahead_, nodes_[child].move);
            budget_.spend();
            visit(child);
        }
        Node& node = nodes_[index];
        // The mean of the children by their visits, drawn toward the best.
        std::array<int64_t, kMaxPlayers> sums{};
        int64_t weight = P[9];
        for (int s = 0; s < kMaxPlayers; ++s) sums[s] = int64_t{node.own[s]} * weight;
        const Node* top = &nodes_[node.first_child];
        for (int i = 0; i < node.opened; ++i) {
            const Node& each = nodes_[node.first_child + i];
            if (each.rewards[mover] > top->rewards[mover]) top = &each;
        }
        for (int i = 0; i < node.opened; ++i) {
            const Node& each = nodes_[node.first_child + i];
            const int64_t w = int64_t{each.visits} * halved((top->rewards[mover] - each.rewards[mover]) * P[3] / 256) >> 11;
            weight += w;
            for (int s = 0; s < kMaxPlayers; ++s) sums[s] += each.rewards[s] * w;
        }
        for (int s = 0; s < kMaxPlayers; ++s) node.rewards[s] = static_cast<int>(sums[s] / weight);
    }
    Node& node = nodes_[index];
    ++node.visits;
    node.urge = (node.prior << 9) / (1 + node.visits);
}

void TreeSearch::search(Rated& root, int64_t nodes) {
    nodes_.assign(1, Node{});
    Rated likely = root;
    likely.keep_best(P[12] ? P[12] : 24);
    for (int i = 0; i < likely.moves.size(); ++i) likely.values[i] = likely.values[i] * P[4] / 128;
    add_children(0, likely);
    do visit(0);
    while (!budget_.is_spent() && budget_.spent() < nodes && nodes_.size() < 2'000'000);
    const Node& top = nodes_[0];
    root.moves.clear();
    for (int i = 0; i < top.children; ++i) {
        const Node& child = nodes_[top.first_child + i];
        root.moves.push_back(child.move);
        root.values[i] = child.visits == 0 ? INT_MIN + 1 : child.rewards[ahead_.seat()] + static_cast<int>((P[13] ? P[13] : 300) * std::log2(float(child.visits)));
    }
    root.keep_best(top.children);
}

}  // namespace boardsim::BOARDSIM_LEVEL::azul
