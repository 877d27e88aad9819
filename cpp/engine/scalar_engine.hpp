// Plays one game after another, or for a batched agent a block's games in step. It serves every
// game, rule set and agent.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/failure.hpp"
#include "engine/card_probe.hpp"
#include "engine/seats.hpp"

namespace boardsim::BOARDSIM_LEVEL {

template <Game G>
class ScalarEngine final : public Engine {
  public:
    ScalarEngine(const std::shared_ptr<const G>& game, const Arrangement& arrangement)
        : seats_(game, arrangement, arrangement.batched_seats()),
          probe_(arrangement.probe),
          traced_rounds_(arrangement.traced_rounds),
          branches_(arrangement.branches),
          card_test_(arrangement.cards) {
        if constexpr (HasCards<G>) {
            if (probe_ == Probe::kCards)
                cards_ = std::make_unique<typename G::Cards>(*game, card_test_.fields,
                                                             card_test_.count());
        }

        if (arrangement.start) start_ = StateAdapter<G>::unwrap(*arrangement.start, *game);
        if (start_ && arrangement.first_action) {
            first_move_ = move_if_legal(*game, *start_, *arrangement.first_action);
        }
    }

    void play(uint64_t seed, const Block& block, const Stop& stop) override {
        if constexpr (kHasCourse) courses_.resize(block.size);
        std::vector<Sitting<G>> paused;
        for (size_t i = 0; i < block.size && !stop.is_requested(); ++i) {
            on_deal(block.first_deal + i, [&] {
                Sitting<G> sitting = sit_down(seed, block.first_deal + i);
                go_on(sitting, first_move_ ? &*first_move_ : nullptr, seed, block, stop);
                if (seats_.pauses()) paused.push_back(sitting);
            });
        }
        const auto answer = [&](size_t i, const G::Move* move) {
            go_on(paused[i], move, seed, block, stop);
        };
        seats_.finish_together(paused, answer, stop);
    }

    std::span<const uint64_t> courses() const override { return courses_; }

  private:
    static constexpr bool kHasCourse = requires(G::State state) { G::course(state); };

    Sitting<G> sit_down(uint64_t seed, uint64_t deal) const {
        const G& game = seats_.game();
        const DealKey key(seed, deal);
        Sitting<G> sitting{start_ ? *start_ : game.start(key.chance()), {}, deal};
        if (start_) game.resample(sitting.state, key.chance());
        seats_.deal_streams(sitting, key);
        return sitting;
    }

    void go_on(Sitting<G>& sitting, const G::Move* given, uint64_t seed, const Block& block,
               const Stop& stop) {
        const G& game = seats_.game();
        const size_t i = sitting.deal - block.first_deal;
        if (probe_ == Probe::kNothing) {
            seats_.play(sitting, stop, given);
        } else {
            play_probed(sitting, given, seed, block.measurements.from(i), stop);
        }
        if (!game.is_over(sitting.state)) return;
        if constexpr (kHasCourse) courses_[i] = G::course(sitting.state);
        const size_t parts_per_game = static_cast<size_t>(game.players()) * count_score_parts(game);
        block.outcomes[i] =
            outcome_of(game, sitting.state, sitting.actions, block.parts + i * parts_per_game);
    }

    [[gnu::noinline]] void play_probed(Sitting<G>& sitting, const G::Move* given, uint64_t seed,
                                       const Measurements& row, const Stop& stop) {
        const G& game = seats_.game();
        const uint64_t key = DealKey(seed, sitting.deal).chance().resample_key(0);
        if (probe_ == Probe::kCards) {
            play_with_cards(sitting, row, guess(key, 0), stop);
        } else if (probe_ == Probe::kRoles) {
            if constexpr (requires { &G::random_role; }) {
                const Stream coins = guess(key, sitting.actions);
                seats_.play(sitting, RoleProbe<G>(game, row, coins), stop, given);
            } else {
                throw std::invalid_argument("this game has no roles");
            }
        } else if (probe_ == Probe::kBranch) {
            const BranchProbe<G> probe{{}, seats_, row, key, branches_, traced_rounds_, stop};
            seats_.play(sitting, probe, stop, given);
        } else if (probe_ == Probe::kTrace) {
            seats_.play(sitting, TraceProbe<G>(game, row, traced_rounds_), stop, given);
        } else if (probe_ == Probe::kLog) {
            seats_.play(sitting, LogProbe<G>(game, row), stop, given);
        } else {
            seats_.play(sitting, FeatureProbe<G>(game, row), stop, given);
        }
    }

    void play_with_cards(Sitting<G>& sitting, const Measurements& row, Stream coins,
                         const Stop& stop) {
        if constexpr (HasCards<G>) {
            if constexpr (G::Cards::kAreDrawn) {
                if (card_test_.notes_draws) {
                    return seats_.play(sitting,
                                       DrawProbe<G>(seats_, *cards_, card_test_, row, coins), stop);
                }
            }
            seats_.play(sitting, CardProbe<G>(seats_, *cards_, card_test_, row, coins), stop);
        } else {
            throw std::invalid_argument("this game has no cards");
        }
    }

    Seats<G> seats_;
    Probe probe_;
    int traced_rounds_;
    int branches_;
    CardTest card_test_;
    std::unique_ptr<typename CardsOf<G>::Type> cards_;
    std::optional<typename G::State> start_;
    std::optional<typename G::Move> first_move_;
    std::vector<uint64_t> courses_;
};

}  // namespace boardsim::BOARDSIM_LEVEL
