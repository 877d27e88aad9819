// Plays the games that `boardsim fit` learns from, and writes them down as flat lists of numbers.
#pragma once

#include <array>
#include <vector>

#include "agents/agent.hpp"
#include "agents/training.hpp"
#include "engine/any_game.hpp"

namespace boardsim::BOARDSIM_LEVEL {

inline void append(Examples& examples, const char* name, const auto& numbers) {
    auto& list = examples[name];
    list.insert(list.end(), std::begin(numbers), std::end(numbers));
}

// For the evaluation: a row for each seat in each position, up to the game's end.
template <Game G>
class ViewWriter {
  public:
    ViewWriter(const G& game, Examples& examples) : game_(game), examples_(examples) {
        using Shape = View::Shape;
        if constexpr (Large<Shape>) write_shape<typename Shape::Smaller>();
        write_shape<Shape>();
    }

    void before_move(const G::State& state, G::Move /*move*/, bool explores) {
        look(state);
        if (explores && !positions_.empty()) positions_.back().is_played_well = false;
    }

    void before_chance(const G::State& state) { look(state); }

    void at_end(const G::State& state) {
        look(state);
        int steps_to_end = static_cast<int>(positions_.size());
        for (const Position& position : positions_) {
            examples_["seats"].push_back(game_.players());
            examples_["played_well"].push_back(int{position.is_played_well});
            examples_["awaits_chance"].push_back(int{position.awaits_chance});
            examples_["steps_to_end"].push_back(--steps_to_end);
            for (const Seat seat : Each<Seat>(game_.players())) {
                const View& view = position.views[seat];
                append(examples_, "features", view.features);
                append(examples_, "points", view.points);
                append(examples_, "worth", view.worth);
                examples_["buckets"].push_back(view.bucket);
            }
        }
        positions_.clear();
    }

  private:
    using View = G::Expert::View;

    struct Position {
        std::array<View, kMaxPlayers> views;
        bool awaits_chance;
        bool is_played_well = true;  // no action explored on the way to the next one
    };

    template <class Shape>
    void write_shape() {
        append(examples_, "shape",
               std::array{Shape::kFeatures, Shape::kHidden, Shape::kBuckets, Shape::kHeads});
    }

    void look(const G::State& state) {
        Position position{{}, game_.awaits_chance(state)};
        bool is_wanted = game_.is_over(state);
        for (const Seat seat : Each<Seat>(game_.players())) {
            position.views[seat] = G::Expert::training_view(game_, state, seat);
            is_wanted |= position.views[seat].bucket >= 0;
        }
        if (is_wanted) positions_.push_back(position);
    }

    const G& game_;
    Examples& examples_;
    std::vector<Position> positions_;
};

// For the policy: a row of terms for each move of each choice.
template <Game G>
class LessonWriter {
  public:
    LessonWriter(const G& game, Examples& examples) : game_(game), examples_(examples) {
        examples = {{"shape", {G::Policy::kWeights}},
                    {"places", {}},
                    {"amounts", {}},
                    {"moves", {}},
                    {"chosen", {}}};
    }

    void before_move(const G::State& state, G::Move move, bool explores) {
        if (explores) return;
        const Lesson lesson = G::Policy::lesson(game_, state, move);
        if (lesson.moves.size() < 2) return;
        auto& places = examples_["places"];
        auto& amounts = examples_["amounts"];
        for (const TermList& list : lesson.moves) {
            // Rows are of one length, so a short list is filled up with terms that add nothing.
            for (int i = 0; i < TermList::kCapacity; ++i) {
                places.push_back(i < list.size() ? list[i].place : 0);
                amounts.push_back(i < list.size() ? list[i].amount : 0);
            }
        }
        examples_["moves"].push_back(static_cast<int>(lesson.moves.size()));
        examples_["chosen"].push_back(lesson.chosen);
    }

    static void before_chance(const G::State& /*state*/) {}
    static void at_end(const G::State& /*state*/) {}

  private:
    const G& game_;
    Examples& examples_;
};

template <class Writer, Game G>
Examples write_self_play(const G& game, const SelfPlay& order, const Stop& stop) {
    Examples examples;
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
Examples play_for_fitting(const G& game, const SelfPlay& order, const Stop& stop) {
    if constexpr (requires { typename G::Policy; }) {
        if (order.for_policy) return write_self_play<LessonWriter<G>>(game, order, stop);
    }
    if constexpr (requires { typename G::Expert::View; }) {
        if (!order.for_policy) return write_self_play<ViewWriter<G>>(game, order, stop);
    }
    throw std::invalid_argument("this game has nothing of the kind to fit");
}

}  // namespace boardsim::BOARDSIM_LEVEL
