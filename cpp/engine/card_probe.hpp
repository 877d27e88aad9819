// The experiment by which a study finds what each card is worth.
//
// When a seat first wants a card, a coin decides whether it must do without for the rest of the
// game. When it first passes one over, another coin decides whether it must take it. The coins know
// nothing of who is ahead, so what goes with them is caused by them.
#pragma once

#include <numeric>
#include <variant>

#include "engine/probes.hpp"

namespace boardsim::BOARDSIM_LEVEL {

// A game with cards has a class `Cards`, which tells an action's card, or -1, whether the action
// takes that card, and whether a seat holds it. If they `kAreDrawn`, it also has `draw`.
template <class G>
concept HasCards = requires { typename G::Cards; };

template <class G>
struct CardsOf {
    using Type = std::monostate;
};

template <HasCards G>
struct CardsOf<G> {
    using Type = G::Cards;
};

template <Game G>
class CardProbe : public Watcher {
  public:
    static constexpr bool kReconsiders = true;

    CardProbe(Seats<G>& seats, const G::Cards& cards, const CardTest& test, const Measurements& row,
              Stream coins)
        : seats_(seats), cards_(cards), test_(test), counts_(row.cards[0]), coins_(coins) {
        seats.bar_nothing();
    }

    G::Move choose(const Sitting<G>& sitting, const auto& ask) {
        const auto& state = sitting.state;
        typename G::MoveList moves;
        list_choices(seats_.game(), state, moves);
        const int first_taken = taken_by(state, moves[0]);
        const bool has_choice = std::ranges::any_of(
            moves, [&](G::Move move) { return taken_by(state, move) != first_taken; });
        auto chosen = moves[0];
        do {
            bar_denied(state, moves);
            chosen = ask();
        } while (moves.size() > 1 && is_denied_now(state, chosen));
        if (const int forced = has_choice ? offer(state, moves) : -1; forced >= 0) {
            // The agent still picks any other parameter, such as where to put it.
            const Seat seat = seats_.game().player(state);
            for (const auto move : moves) seats_.bar(seat, move, taken_by(state, move) != forced);
            chosen = ask();
            bar_denied(state, moves);
        }
        if (const int card = taken_by(state, chosen); card >= 0) {
            int32_t* const own = counts_of(state, card);
            if (own[kTakes]++ == 0) {
                own[kFirstRound] = seats_.game().round(state);
                own[kWasDealt] = int{own[kDealt] > 0};
            }
        }
        return chosen;
    }

  protected:
    int32_t* counts_of(Seat seat, int card) const {
        return counts_ + (static_cast<size_t>(seat) * test_.count() + card) * kCardCounts;
    }

    Seats<G>& seats_;
    const G::Cards& cards_;

  private:
    int32_t* counts_of(const G::State& state, int card) const {
        return counts_of(seats_.game().player(state), card);
    }

    int taken_by(const G::State& state, G::Move move) const {
        return cards_.takes(move) ? cards_.card_of(state, move) : -1;
    }

    // To reserve a card is to want it too, but to play or discard one's own is not.
    int wanted_by(const G::State& state, G::Move move) const {
        const int card = cards_.card_of(state, move);
        const Seat seat = seats_.game().player(state);
        return card < 0 || cards_.takes(move) || !cards_.holds(state, seat, card) ? card : -1;
    }

    void bar_denied(const G::State& state, const G::MoveList& moves) const {
        for (const auto move : moves) {
            const int card = wanted_by(state, move);
            seats_.bar(seats_.game().player(state), move,
                       card >= 0 && counts_of(state, card)[kWanted] == kChanged);
        }
    }

    int toss(int odds) { return odds > 0 && coins_.below(odds) == 0 ? kChanged : kLeftAlone; }

    bool is_denied_now(const G::State& state, G::Move move) {
        const int card = wanted_by(state, move);
        if (card < 0 || counts_of(state, card)[kWanted] != 0) return false;
        return (counts_of(state, card)[kWanted] = toss(test_.denial_odds[card])) == kChanged;
    }

    // Returns the card that must be taken, or -1.
    int offer(const G::State& state, const G::MoveList& moves) {
        int forced = -1;
        ++decisions_;
        for (const auto move : moves) {
            const int card = taken_by(state, move);
            if (card < 0) continue;
            int32_t* const own = counts_of(state, card);
            if (std::exchange(own[kLastOffer], decisions_) == decisions_) continue;
            own[kOffers] += int{own[kWanted] != kChanged};
            if (own[kWanted] != 0 || own[kPassed] != 0 || forced >= 0) continue;
            own[kPassed] = toss(test_.forcing_odds[card]);
            if (own[kPassed] == kChanged) forced = card;
        }
        return forced;
    }

    const CardTest& test_;
    int32_t* counts_;
    Stream coins_;
    int decisions_ = 0;
};

// Also notes what each seat draws, and what it could expect to. A draw is an experiment by itself.
template <Game G>
class DrawProbe : public CardProbe<G> {
  public:
    static constexpr bool kSettlesChance = true;
    using CardProbe<G>::CardProbe;

    void settle(Sitting<G>& sitting) const {
        const auto note = [&](Seat seat, int card, std::span<const int64_t> pile, bool is_kept) {
            const int64_t size = std::reduce(pile.begin(), pile.end());
            ++this->counts_of(seat, card)[kDrawn];
            this->counts_of(seat, card)[kDealt] += int{is_kept};
            for (int kind = 0; kind < std::ssize(pile); ++kind) {
                this->counts_of(seat, kind)[kExpected] +=
                    static_cast<int32_t>((pile[kind] * kWholeDraw + size / 2) / size);
            }
        };
        this->cards_.draw(sitting.state, note);
    }
};

// Deals the roles at random where the game has them chosen, or the best would always go first.
template <Game G>
class RoleProbe : public FeatureProbe<G> {
  public:
    static constexpr bool kReconsiders = true;

    RoleProbe(const G& game, const Measurements& row, Stream coins)
        : FeatureProbe<G>(game, row), coins_(coins) {}

    G::Move choose(const Sitting<G>& sitting, const auto& ask) {
        const auto any_role = this->game_.random_role(sitting.state, coins_);
        return any_role ? *any_role : ask();
    }

  private:
    Stream coins_;
};

}  // namespace boardsim::BOARDSIM_LEVEL
