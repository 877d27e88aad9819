#include "engine/foreign_game.hpp"

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <numeric>
#include <utility>

#include "core/fields.hpp"
#include "engine/tally.hpp"

namespace boardsim {
namespace {

class ForeignEngine final : public Engine {
  public:
    ForeignEngine(std::shared_ptr<const ForeignGame> game, int players, int parts_per_seat)
        : game_(std::move(game)), players_(players), parts_per_seat_(parts_per_seat) {}

    void play(uint64_t seed, const Block& block, const Stop& stop) override {
        for (size_t i = 0; i < block.size && !stop.is_requested(); ++i) {
            block.outcomes[i] = checked((*game_)(seed, block.first_deal + i),
                                        block.parts + i * players_ * parts_per_seat_);
        }
    }

  private:
    Outcome checked(const ForeignOutcome& given, int32_t* parts) const {
        Outcome outcome{{}, given.actions, given.rounds, 0, given.cut_short};
        require(std::ssize(given.score_parts) == players_, "every seat needs its score parts");
        for (const Seat seat : Each<Seat>(players_)) {
            const auto& own = given.score_parts[seat];
            require(std::ssize(own) == parts_per_seat_, "the game has other score parts");
            const int64_t score = std::accumulate(own.begin(), own.end(), int64_t{0});
            require(std::abs(score) < kMostPoints, "a score is out of range");
            outcome.scores[seat] = static_cast<int32_t>(score);
            std::ranges::copy(own, parts + seat * parts_per_seat_);
        }
        require(!given.winners.empty(), "a game needs a winner");
        for (const Seat seat : given.winners) {
            require(seat >= 0 && seat < players_, "a winner has no seat");
            outcome.winners |= 1U << seat;
        }
        return outcome;
    }

    std::shared_ptr<const ForeignGame> game_;
    int players_;
    int parts_per_seat_;
};

}  // namespace

std::unique_ptr<Engine> foreign_engine(std::shared_ptr<const ForeignGame> game, int players,
                                       int parts_per_seat) {
    return std::make_unique<ForeignEngine>(std::move(game), players, parts_per_seat);
}

}  // namespace boardsim
