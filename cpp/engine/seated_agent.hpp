// The one way in which an agent is asked for a move, whether it is native or foreign.
#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "agents/agent.hpp"
#include "core/failure.hpp"
#include "engine/any_agent.hpp"
#include "engine/state_adapter.hpp"

namespace boardsim::BOARDSIM_LEVEL {

// Writes what the seat sees, as a learner is shown it. It has legal actions only if it is to move.
template <Game G>
void write_view(const G& game, const typename G::State& state, Seat seat, int16_t* observation,
                bool* mask) {
    std::fill_n(observation, game.observation_size(), 0);
    game.observe(state, seat, observation);
    std::fill_n(mask, game.num_actions(), false);
    if (game.is_over(state)) [[unlikely]]
        return;
    if constexpr (requires { game.mark_legal(state, mask); }) {
        game.mark_legal(state, mask);
    } else {
        typename G::MoveList moves;
        list_choices(game, state, moves);
        for (const auto move : moves) mask[game.number(move)] = true;
    }
}

template <Game G>
struct Question {
    const G::State* state;
    uint64_t deal;
};

template <Game G>
class SeatedAgent {
  public:
    SeatedAgent() = default;
    SeatedAgent(std::shared_ptr<const G> game, const AnyAgentSpec& spec)
        : game_(std::move(game)),
          native_(spec.foreign ? nullptr : std::make_unique<Agent<G>>(*game_, spec)),
          foreign_(spec.foreign) {}

    // `actions` have been played so far in this game.
    G::Move choose(const G::State& state, uint64_t deal, uint32_t actions, const Context& context) {
        return native_ ? native_->choose(state, context)
                       : ask_foreign(state, deal, actions, context);
    }

    // Only for a batched agent.
    std::vector<typename G::Move> choose_batch(std::span<const Question<G>> questions,
                                               const Stop& stop) const {
        stop.poll();
        const G& game = *game_;
        const BatchShape shape{questions.size(), static_cast<size_t>(game.observation_size()),
                               static_cast<size_t>(game.num_actions())};
        const auto answers = foreign_->ask_batch(shape, [&](int16_t* observations, bool* masks) {
            for (const Question<G>& asked : questions) {
                on_deal(asked.deal, [&] {
                    write_view(game, *asked.state, game.player(*asked.state), observations, masks);
                });
                observations += shape.observation;
                masks += shape.actions;
            }
        });
        std::vector<typename G::Move> moves;
        moves.reserve(questions.size());
        for (size_t i = 0; i < questions.size(); ++i) {
            moves.push_back(checked(*questions[i].state, questions[i].deal, answers.at(i)));
        }
        return moves;
    }

    Ranking rank(const G::State& state, const Context& context) {
        require(native_ != nullptr, "only a native agent gives actions values");
        return native_->rank(state, context);
    }

  private:
    [[gnu::noinline]] G::Move ask_foreign(const G::State& state, uint64_t deal, uint32_t actions,
                                          const Context& context) const {
        if (foreign_->ask_batch) {
            const Question<G> question{&state, deal};
            return choose_batch({&question, 1}, context.stop)[0];
        }
        context.stop.poll();
        auto view = std::make_unique<StateAdapter<G>>(game_, state);
        view->resample(DealKey(context.stream.resample_key(actions), 0).chance());
        return checked(state, deal, foreign_->ask(std::move(view), context.stream, deal));
    }

    G::Move checked(const G::State& state, uint64_t deal, int64_t answer) const {
        if (const auto move = move_if_legal(*game_, state, answer)) return *move;
        // If no answer was legal, the fault is the game's, and this says so.
        typename G::MoveList moves;
        list_choices(*game_, state, moves);
        throw AgentFailure(deal, game_->player(state), answer,
                           std::make_shared<StateAdapter<G>>(game_, state));
    }

    std::shared_ptr<const G> game_;
    std::unique_ptr<Agent<G>> native_;
    std::shared_ptr<const ForeignAgent> foreign_;
};

}  // namespace boardsim::BOARDSIM_LEVEL
