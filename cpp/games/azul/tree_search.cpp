#include "games/azul/tree_search.hpp"

#include <algorithm>
#include <bit>
#include <span>

namespace boardsim::BOARDSIM_LEVEL::azul {
namespace {

// Shares count in 1/kWhole, and so do rewards, where a certain win is whole.
constexpr int kWholeBits = 15;
constexpr int kWhole = 1 << kWholeBits;
constexpr int kNoveltyBits = 24;
constexpr int kCuriosity = 6000;
// The policy's best moves that are searched below the root.
constexpr int kWidth = 8;
// About 32 MB.
constexpr size_t kMostNodes = 500'000;
// Near the round's end the tree stops growing, and more visits only repeat what is known.
constexpr int kMostVisitsPerNode = 16;
// For 1/kPoint of lead. Without it, a player who cannot win or lose would play at random.
constexpr int kLeadReward = 4;

// kWhole, halved once for each 256 of the gap. Between those, a parabola is close enough.
int halved(int gap) {
    const int part = gap & 255;
    return gap >= kWholeBits * 256 ? 0
                                   : (kWhole - 86 * part + 22 * part * part / 256) >> (gap >> 8);
}

// Turns odds into shares.
void share_out(std::span<int32_t> odds) {
    int sum = 0;
    for (const int each : odds) sum += each;
    const int scale = kWhole * kWhole / sum;
    for (int32_t& each : odds) each = (each * scale) >> kWholeBits;
}

// The lead that doubles the odds of winning. The more is still to come, the less a point decides.
int doubling_lead(const Forecast& forecast) {
    return forecast.winners != 0 ? kPoint / 2 : 3 * kPoint + forecast.rounds_left * 3 * kPoint / 4;
}

}  // namespace

void TreeSearch::begin(const Rated& root, int count) {
    nodes_.assign(1, Node{});
    visit(0);
    // A move is about half as likely for each point and a half that it seems to lose.
    Rated rated = root;
    for (int i = 0; i < count; ++i) {
        rated.values[i] = std::max(root.values[i] - root.values[0], -100 * kPoint) * 5 / 2;
    }
    add_children(0, rated, count);
}

void TreeSearch::spread() {
    do {
        for (int child = 0; child < nodes_[0].children; ++child) visit_child(0, child);
    } while (can_go_on() && nodes_.size() < kMostNodes / 4);
}

void TreeSearch::deepen() {
    while (can_go_on()) visit(0);
}

bool TreeSearch::can_go_on() const {
    const bool is_exhausted = nodes_[0].visits > kMostVisitsPerNode * std::ssize(nodes_);
    return !budget_.is_spent() && nodes_.size() < kMostNodes && !is_exhausted;
}

void TreeSearch::sort(Rated& root) const {
    const Node& top = nodes_[0];
    std::vector<Node> opened(&nodes_[top.first_child], &nodes_[top.first_child] + top.opened);
    // The reward of a move that was seldom visited may be luck.
    std::ranges::stable_sort(opened, std::greater{}, [&](const Node& node) {
        const int doublings = static_cast<int>(std::bit_width(static_cast<unsigned>(node.visits)));
        return node.rewards[ahead_.seat()] + doublings * kWhole / 40;
    });
    for (int i = 0; i < top.opened; ++i) {
        root.moves[i] = opened[i].move;
        root.values[i] = opened[i].rewards.back();
    }
}

// Nodes move as the tree grows, so they are known by their indexes.
void TreeSearch::visit(int index) {
    // Step 1. A new position is evaluated. At the round's end, there is never more to learn.
    if (Node& node = nodes_[index]; node.visits == 0 || ahead_.is_round_over()) {
        if (node.visits++ == 0) node.rewards = node.evaluated = rewards_of(ahead_.forecast());
        return;
    }
    // Step 2. Its moves are listed only at the second visit, which many never get.
    if (nodes_[index].children == 0) {
        Rated rated;
        ahead_.list_moves(rated);
        budget_.spend(Lookahead::kCostOfListing);
        rated.keep_best(kWidth);
        add_children(index, rated, rated.moves.size());
    }
    // Step 3. Go on with a move that is good for its player, or likely and little tried.
    visit_child(index, most_urgent_child(nodes_[index]));
}

void TreeSearch::visit_child(int index, int child) {
    const int place = nodes_[index].first_child + child;
    {
        const Lookahead::Trial trial(ahead_, nodes_[place].move);
        budget_.spend();
        visit(place);
    }
    Node& visited = nodes_[place];
    visited.novelty = (visited.prior << (kNoveltyBits - kWholeBits)) / (1 + visited.visits);
    Node& node = nodes_[index];
    node.opened = std::max(node.opened, static_cast<uint16_t>(child + 1));
    ++node.visits;
    back_up(node);
}

void TreeSearch::add_children(int index, const Rated& rated, int count) {
    nodes_[index].first_child = static_cast<int>(nodes_.size());
    nodes_[index].children = static_cast<uint16_t>(count);
    std::array<int32_t, Azul::MoveList::kCapacity> priors;
    // The policy is surer of itself than it should be, so its gaps count for less.
    for (int i = 0; i < count; ++i) priors[i] = halved((rated.values[0] - rated.values[i]) * 7 / 8);
    share_out(std::span(priors).first(count));
    for (int i = 0; i < count; ++i) nodes_.push_back({.move = rated.moves[i], .prior = priors[i]});
}

int TreeSearch::most_urgent_child(const Node& node) const {
    const Seat mover = ahead_.state().player;
    const int64_t curiosity = kCuriosity * square_root(int64_t{node.visits} << 8) >> 4;
    const Node* const children = &nodes_[node.first_child];
    // The next new move is taken to be as good as the position is now.
    int best = node.opened;
    int64_t most = INT64_MIN;
    if (node.opened < node.children) {
        most = node.rewards[mover] + ((curiosity * children[best].prior) >> kWholeBits);
    }
    for (int i = 0; i < node.opened; ++i) {
        const int64_t urge =
            children[i].rewards[mover] + ((curiosity * children[i].novelty) >> kNoveltyBits);
        best = urge > most ? i : best;
        most = std::max(most, urge);
    }
    return best;
}

// The mean of its own evaluation and of its children, each by its visits. A child counts for less
// the more it would cost the player, so that trying bad moves does not spoil a good position.
void TreeSearch::back_up(Node& node) const {
    const Seat mover = ahead_.state().player;
    const std::span children(&nodes_[node.first_child], node.opened);
    int best = INT_MIN;
    for (const Node& child : children) best = std::max(best, child.rewards[mover]);

    std::array<int64_t, kMostSeats + 1> sums{};
    int64_t weights = 0;
    const auto add = [&](const Rewards& rewards, int64_t weight) {
        for (size_t i = 0; i < sums.size(); ++i) sums[i] += rewards[i] * weight;
        weights += weight;
    };
    add(node.evaluated, 20);
    for (const Node& child : children) {
        const int64_t trust = halved((best - child.rewards[mover]) / 8);
        add(child.rewards, (16 * trust * child.visits) >> kWholeBits);
    }
    for (size_t i = 0; i < sums.size(); ++i)
        node.rewards[i] = static_cast<int32_t>(sums[i] / weights);
}

TreeSearch::Rewards TreeSearch::rewards_of(const Forecast& forecast) const {
    const int players = ahead_.rules().players;
    const auto scores = std::span(forecast.scores).first(players);
    const int best = std::ranges::max(scores);
    Rewards rewards{};
    for (const Seat seat : Each<Seat>(players)) {
        const bool has_lost = forecast.winners != 0 && !has_bit(forecast.winners, seat);
        const int gap = std::min(best - scores[seat], 100 * kPoint) + kPoint * int{has_lost};
        rewards[seat] = halved(gap * 256 / doubling_lead(forecast));
    }
    share_out(std::span(rewards).first(players));
    for (const Seat seat : Each<Seat>(players)) {
        const int lead = forecast.lead_of(seat, players) * (players - 1) / players;
        rewards[seat] += kLeadReward * std::clamp(lead, -1000 * kPoint, 1000 * kPoint);
    }
    rewards.back() = forecast.lead_of(ahead_.seat(), players);
    return rewards;
}

}  // namespace boardsim::BOARDSIM_LEVEL::azul
