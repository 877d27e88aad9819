#include "games/azul/lookahead.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {
namespace {

// For each seat.
constexpr int kSurveyBits = 9;

}  // namespace

Lookahead::Lookahead(const Azul& game, const AgentSpec& spec)
    : game_(&game),
      style_(game, spec),
      policy_(style_.valued, spec),
      own_values_(style_.valued, spec),
      true_values_(game, spec),
      surveyed_(static_cast<size_t>(game.players()) << kSurveyBits) {}

void Lookahead::begin(const State& state) {
    state_ = state;
    seat_ = state.player;
    if (++generation_ >> (64 - Board::kLinesCodeBits) != 0) {
        for (Surveyed& each : surveyed_) each.key = 0;
        generation_ = 1;
    }
    factories_key_ = 0;
    for (const Source factory : EachBit<Source>{state.table.stocked_factories()}) {
        factories_key_ += mix(state.table.tiles[factory]);
    }
    for (const Seat seat : Each<Seat>(rules().players)) {
        // An empty line's last color would move keys in the table, and so could sway a search.
        Board& board = state_.boards[seat];
        for (const Line line : kEachLine) {
            if (board.room[line] > line) board.line_color[line] = Color{};
        }
        lines_[seat] = board.lines_code();
    }
}

void Lookahead::list_moves(Rated& rated) const {
    Policy::Choice choice = state_.player == seat_ ? Policy::allowed_choice(style_, state_)
                                                   : Policy::legal_choice(state_);
    const auto& tiles = state_.table.tiles;
    unsigned later = state_.table.stocked_factories();
    unsigned repeats = 0;
    for (const Source factory : EachBit<Source>{later}) {
        later &= later - 1;
        for (const Source other : EachBit<Source>{later}) {
            repeats |= bit_if(tiles[other] == tiles[factory], other);
        }
    }
    for (uint16_t& sources : choice.sources) sources &= ~repeats;
    policy_.rate(state_, choice, rated);
}

uint64_t Lookahead::key() const {
    uint64_t key = factories_key_ + kGamma * (state_.table.tiles[kCenter] + 1) + state_.player +
                   uint64_t{8} * state_.marker;
    for (const Seat seat : Each<Seat>(rules().players)) {
        key = mix(key) + lines_[seat] +
              (uint64_t{state_.boards[seat].floor_used} << Board::kLinesCodeBits);
    }
    return mix(key);
}

[[gnu::always_inline]] inline const Lookahead::Values::Survey& Lookahead::survey_of(Seat seat) {
    const uint64_t place = (lines_[seat] * kGamma) >> (64 - kSurveyBits);
    Surveyed& known = surveyed_[(seat << kSurveyBits) + place];
    const uint64_t key = (generation_ << Board::kLinesCodeBits) | lines_[seat];
    if (known.key != key) [[unlikely]] {
        known.key = key;
        values_of(seat).survey(state_, seat, known.survey);
    }
    return known.survey;
}

template <int kPlayers>
Forecast Lookahead::forecast_for() {
    std::array<const Values::Survey*, kPlayers> surveys;
    Outlooks outlooks{};
    for (const Seat seat : Each<Seat>(kPlayers)) outlooks[seat] = surveys[seat] = &survey_of(seat);
    if (rules().players != kPlayers) __builtin_unreachable();
    const Contest offer(rules(), state_, outlooks);
    Forecast forecast{{}, offer.bucket / 2};
    const auto value_each = [&](const Crowd* crowd) __attribute__((always_inline)) {
        for (const Seat seat : Each<Seat>(kPlayers)) {
            forecast.scores[seat] =
                values_of(seat).value(state_, seat, *surveys[seat], outlooks, offer, crowd);
        }
    };
    if constexpr (kPlayers > 2) {
        const Crowd crowd(rules(), state_, outlooks, offer);
        value_each(&crowd);
    } else {
        value_each(nullptr);
    }
    if (offer.bucket == 0) {
        forecast.winners = best_seats(forecast.scores, kPlayers, [&](Seat seat) {
            return rules().rank_in_tie(seat, surveys[seat]->rows);
        });
    }
    return forecast;
}

Forecast Lookahead::forecast() {
    if (rules().players == 2) return forecast_for<2>();
    return rules().players == 3 ? forecast_for<3>() : forecast_for<4>();
}

}  // namespace boardsim::BOARDSIM_LEVEL::azul
