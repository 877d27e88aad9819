// Plays one game after another. It serves every game, rule set and agent.
#pragma once

#include <algorithm>
#include <optional>

#include "core/probes.hpp"
#include "core/seats.hpp"

namespace boardsim::BOARDSIM_LEVEL {

template <Game G>
class ScalarEngine final : public Engine {
  public:
    ScalarEngine(std::shared_ptr<const G> game, const Lineup& lineup, const G::State* start)
        : seats_(std::move(game), lineup),
          replicate_(lineup.replicate),
          probe_(lineup.probe),
          branches_(lineup.branches) {
        require(probe_ != Probe::kBranch || (branches_ >= 2 && branches_ <= kMaxBranches),
                "the number of branches is out of range");
        if (start != nullptr) start_ = *start;
    }

    void play(uint64_t seed, const Block& block, const StopFlag& stop) override {
        const G& game = seats_.game();
        const size_t parts_per_game = static_cast<size_t>(game.players()) * G::kScoreParts;
        const size_t width = probe_width(game, probe_);
        std::fill_n(block.measurements, block.size * width, 0);
        for (size_t i = 0; i < block.size && !stop.load(std::memory_order_relaxed); ++i) {
            const DealKey key(seed, block.first_deal + i);
            Sitting<G> sitting{
                start_ ? *start_ : game.start(key.chance()), {}, block.first_deal + i};
            if (start_) game.resample(sitting.state, key.chance());
            seats_.deal_streams(sitting, key, replicate_);
            const std::span row(block.measurements + i * width, width);
            if (probe_ == Probe::kFeatures) {
                Log* const log = block.logs != nullptr ? block.logs + i : nullptr;
                play_counted(seats_, sitting, row, log, stop);
            } else if (probe_ == Probe::kTrace) {
                play_traced(seats_, sitting, row, stop);
            } else if (probe_ == Probe::kBranch) {
                play_branching(seats_, sitting, key.chance().resample_key(0), branches_, row, stop);
            } else {
                seats_.play_out(sitting, stop);
            }
            block.outcomes[i] =
                outcome_of(game, sitting.state, sitting.actions, block.parts + i * parts_per_game);
        }
    }

  private:
    Seats<G> seats_;
    uint64_t replicate_;
    Probe probe_;
    int branches_;
    std::optional<typename G::State> start_;
};

}  // namespace boardsim::BOARDSIM_LEVEL
