// A state of any game, compiled for any CPU level.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/fields.hpp"
#include "core/random.hpp"
#include "core/types.hpp"

namespace boardsim {

class AnyState {
  public:
    virtual ~AnyState() = default;
    virtual std::unique_ptr<AnyState> copy() const = 0;

    virtual int players() const = 0;
    virtual Seat player() const = 0;
    virtual int round() const = 0;
    virtual bool is_over() const = 0;
    virtual bool cut_short() const = 0;
    // Empty until the game is over.
    virtual std::vector<Seat> winners() const = 0;
    virtual std::vector<double> rewards() const = 0;
    virtual std::vector<int32_t> score_parts(Seat seat) const = 0;

    // Writes as many as fit, and returns how many there are.
    virtual int list_actions(std::span<int> room) const = 0;
    std::vector<int> legal_actions() const {
        std::vector<int> actions(kMostLegalActions);
        actions.resize(list_actions(actions));
        if (actions.size() > kMostLegalActions) list_actions(actions);
        return actions;
    }
    // Plays up to the next choice or chance event. An illegal action changes nothing.
    virtual bool try_apply(int64_t action) = 0;

    virtual bool awaits_chance() const = 0;
    virtual void settle_chance() = 0;
    virtual std::vector<int> draw() = 0;
    virtual ChanceWeights chance_weights() const = 0;
    virtual void apply_chance(int outcome) = 0;
    virtual void resample(Stream chance) = 0;
    // Leaves the cards that any seat holds as they are.
    virtual void redraw_future(Stream chance) = 0;

    virtual std::vector<int16_t> observation(Seat seat) const = 0;
    virtual Fields position() const = 0;
    virtual Numbers hidden() const = 0;
    virtual void restore_hidden(const Numbers& hidden) = 0;
};

}  // namespace boardsim
