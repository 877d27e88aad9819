// Plays one game after another. It serves every game, rule set and agent.
#pragma once

#include <memory>
#include <optional>

#include "core/failure.hpp"
#include "engine/probes.hpp"
#include "engine/seats.hpp"

namespace boardsim::BOARDSIM_LEVEL {

template <Game G>
class ScalarEngine final : public Engine {
  public:
    ScalarEngine(const std::shared_ptr<const G>& game, const Setup& setup)
        : seats_(game, setup),
          probe_(setup.probe),
          traced_rounds_(setup.traced_rounds),
          branches_(setup.branches) {
        if (setup.start) start_ = StateAdapter<G>::unwrap(*setup.start, *game);
    }

    void play(uint64_t seed, const Block& block, const Stop& stop) override {
        for (size_t i = 0; i < block.size && !stop.is_requested(); ++i) {
            on_deal(block.first_deal + i, [&] { play_one(seed, block, i, stop); });
        }
    }

  private:
    void play_one(uint64_t seed, const Block& block, size_t i, const Stop& stop) {
        const G& game = seats_.game();
        const size_t parts_per_game = static_cast<size_t>(game.players()) * count_score_parts(game);
        const DealKey key(seed, block.first_deal + i);
        Sitting<G> sitting{start_ ? *start_ : game.start(key.chance()), {}, block.first_deal + i};
        if (start_) game.resample(sitting.state, key.chance());
        seats_.deal_streams(sitting, key);
        if (probe_ == Probe::kNothing) {
            seats_.play(sitting, stop);
        } else {
            play_probed(sitting, key, block.measurements.from(i), stop);
        }
        block.outcomes[i] =
            outcome_of(game, sitting.state, sitting.actions, block.parts + i * parts_per_game);
    }

    [[gnu::noinline]] void play_probed(Sitting<G>& sitting, DealKey key, const Measurements& row,
                                       const Stop& stop) {
        const G& game = seats_.game();
        if (probe_ == Probe::kBranch) {
            const uint64_t branch_key = key.chance().resample_key(0);
            seats_.play(
                sitting,
                BranchProbe<G>{{}, seats_, row, branch_key, branches_, traced_rounds_, stop}, stop);
        } else if (probe_ == Probe::kTrace) {
            seats_.play(sitting, TraceProbe<G>(game, row, traced_rounds_), stop);
        } else if (row.logs.items != nullptr) {
            seats_.play(sitting, LogProbe<G>(game, row), stop);
        } else {
            seats_.play(sitting, FeatureProbe<G>(game, row), stop);
        }
    }

    Seats<G> seats_;
    Probe probe_;
    int traced_rounds_;
    int branches_;
    std::optional<typename G::State> start_;
};

}  // namespace boardsim::BOARDSIM_LEVEL
