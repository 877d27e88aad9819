// Plays the games that the agents of a built-in game learn from, and writes them down as examples.
#pragma once

#include <array>
#include <vector>

#include "agents/agent.hpp"
#include "engine/any_game.hpp"
#include "learning/imitation.hpp"
#include "learning/prediction.hpp"

namespace boardsim::BOARDSIM_LEVEL {

// For the evaluation: each seat's view of each position, up to the game's end.
template <Game G>
class ViewWriter {
  public:
    ViewWriter(const G& game, learning::Examples& examples) : game_(game), examples_(examples) {}

    void before_move(const G::State& state, G::Move /*move*/, bool explores) {
        look(state);
        if (explores) doubt_latest();
    }

    void before_chance(const G::State& state) { look(state); }

    void at_end(const G::State& state) {
        look(state);
        doubt_latest();
    }

  private:
    using View = G::Expert::View;
    static constexpr int kHeads = View::Shape::kHeads;

    void look(const G::State& state) {
        std::array<View, kMaxPlayers> views;
        bool is_wanted = game_.is_over(state);
        for (const Seat seat : Each<Seat>(game_.players())) {
            views[seat] = G::Expert::training_view(game_, state, seat);
            is_wanted |= views[seat].bucket >= 0;
        }
        if (!is_wanted) return;
        for (const Seat seat : Each<Seat>(game_.players())) {
            const auto seats = static_cast<uint8_t>(game_.players());
            write(views[seat],
                  {static_cast<uint8_t>(seat), seats, game_.awaits_chance(state), true});
        }
    }

    void write(const View& view, learning::Moment moment) {
        std::array<float, 2 * kHeads> numbers;
        for (int head = 0; head < kHeads; ++head) {
            const auto worth = static_cast<float>(view.worth[head]);
            numbers[head] = 16 * static_cast<float>(view.points[head]) / std::max(worth, 1.0F);
            numbers[kHeads + head] = worth / 16;
        }
        learning::Example example{};
        example.head = view.bucket < 0 ? learning::kNoHead : static_cast<uint16_t>(view.bucket);
        example.moment = moment;
        examples_.add(example, {view.features.begin(), view.features.end()}, {}, numbers);
    }

    // What comes next says nothing of the latest position's value.
    void doubt_latest() {
        if (examples_.list.empty()) return;
        for (learning::Example& view : std::span(examples_.list).last(game_.players())) {
            view.moment.is_played_well = false;
        }
    }

    const G& game_;
    learning::Examples& examples_;
};

// For the policy: the terms of each move of each choice.
template <Game G>
class DecisionWriter {
  public:
    DecisionWriter(const G& game, learning::Examples& examples)
        : game_(game), examples_(examples) {}

    void before_move(const G::State& state, G::Move move, bool explores) {
        if (explores) return;
        const Decision decision = G::Policy::decision(game_, state, move);
        if (decision.moves.size() < 2) return;
        std::vector<uint16_t> places;
        std::vector<float> amounts;
        for (const TermList& list : decision.moves) {
            // A short list is filled up with terms that add nothing.
            for (int i = 0; i < TermList::kCapacity; ++i) {
                const PolicyTerm term = i < list.size() ? list[i] : PolicyTerm{};
                places.push_back(static_cast<uint16_t>(term.place));
                amounts.push_back(static_cast<float>(term.amount) / kWholeAmount);
            }
        }
        learning::Example example{};
        example.chosen = static_cast<uint16_t>(decision.chosen);
        examples_.add(example, places, {}, amounts);
    }

    static void before_chance(const G::State& /*state*/) {}
    static void at_end(const G::State& /*state*/) {}

  private:
    const G& game_;
    learning::Examples& examples_;
};

template <class Writer, Game G>
learning::Examples write_self_play(const G& game, const SelfPlay& order, const Stop& stop) {
    learning::Examples examples;
    Writer writer(game, examples);
    Agent<G> player(game, order.agent);
    AgentSpec second_best = plain_spec<G>();
    second_best.options["noise"] = {100};
    const GreedyAgent<G> explorer(game, second_best);

    for (uint64_t i = 0; i < order.deals && !stop.is_requested(); ++i) {
        const DealKey key(order.seed, order.first_deal + i);
        Stream stream = key.seat(kFirstSeat);
        auto state = game.start(key.chance());
        settle_chance(game, state);
        while (!game.is_over(state)) {
            // A third of the slips are random moves, and the rest greedy's second choice.
            const int roll = static_cast<int>(stream.below(300));
            const bool explores = roll < 3 * order.slips;
            const auto move = !explores            ? player.choose(state, {stream, stop})
                              : roll < order.slips ? random_move(game, state, stream)
                                                   : explorer.choose(state, stream);
            writer.before_move(state, move, explores);
            game.apply(state, move);
            if (game.awaits_chance(state)) writer.before_chance(state);
            settle_chance(game, state);
        }
        writer.at_end(state);
    }
    return examples;
}

template <Game G>
learning::Examples play_for_fitting(const G& game, const SelfPlay& order, const Stop& stop) {
    if constexpr (requires { typename G::Policy; }) {
        if (order.for_policy) return write_self_play<DecisionWriter<G>>(game, order, stop);
    }
    if constexpr (requires { typename G::Expert::View; }) {
        if (!order.for_policy) return write_self_play<ViewWriter<G>>(game, order, stop);
    }
    throw std::invalid_argument("this game has nothing of the kind to fit");
}

template <Game G>
std::unique_ptr<learning::Trainer> trainer_for([[maybe_unused]] const Weights& start,
                                               [[maybe_unused]] uint64_t seed,
                                               [[maybe_unused]] bool for_policy) {
    if constexpr (requires { typename G::Policy; }) {
        if (for_policy) return std::make_unique<training::Imitation>(start, G::Policy::kWeights);
    }
    if constexpr (requires { typename G::Expert::View; }) {
        using Trainer = training::Prediction<typename G::Expert::View::Shape>;
        if (!for_policy) return std::make_unique<Trainer>(start, seed);
    }
    throw std::invalid_argument("this game has nothing of the kind to fit");
}

}  // namespace boardsim::BOARDSIM_LEVEL
