// Plays the steps of docs/spec/pergola-protocol.md, one overload of `play` for each.
//
// A Decider answers each choice and allows each draw, or makes the game wait. A step plays the
// steps that it adds by calling them, and they go on the agenda only if the game must wait. So the
// same code plays a single action, or a whole game without ever touching the agenda.
#pragma once

#include <bit>
#include <utility>

#include "games/pergola/options.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {

inline constexpr int kWait = -1;

template <class Decider>
class Steps {
  public:
    Steps(const Rules& rules, State& state, Decider& decider)
        : rules_(rules),
          actions_(rules.actions),
          state_(state),
          decider_(decider),
          garden_(&state.gardens[state.player]) {}

    void run() {
        while (state_.agenda.front() != kDone) {
            const int step = state_.agenda.front();
            state_.agenda.pop();
            if (!play_coded(step)) break;
        }
        while (deferred_.front() != kDone) {
            state_.agenda.push(deferred_.front());
            deferred_.pop();
        }
    }

  private:
    template <Step kStep>
    struct Do {
        int argument = 0;
    };
    struct GainInsect {
        Insect insect;
    };

    // All that follows returns false if the game must wait.
    template <class... Added>
    [[gnu::always_inline]] bool in_order(Added... steps) {
        bool going = true;
        ((going = going ? play(steps) : defer(steps)), ...);
        return going;
    }

    template <Step kStep>
    bool defer(Do<kStep> step) {
        deferred_.push(kStep + step.argument);
        return false;
    }
    bool defer(GainInsect step) { return defer(Do<kGainInsect>{step.insect}); }

    static bool waits(int answer) { return Decider::kCanWait && answer == kWait; }

    // Returns the chosen bit, or kWait. A single option is no choice.
    int ask(int first, uint64_t bits) {
        if ((bits & (bits - 1)) == 0) return std::countr_zero(bits);
        return decider_.choose(state_, Options{first, bits});
    }

    bool play_coded(int step) {
        switch (step) {
                // clang-format off
            case kDrawTool: return play(Do<kDrawTool>{});
            case kTool: return play(Do<kTool>{});
            case kOrder: return play(Do<kOrder>{});
            case kGift: return play(Do<kGift>{});
            case kJarStep: return play(Do<kJarStep>{});
            case kSwap: return play(Do<kSwap>{});
            case kSettle: return play(Do<kSettle>{});
            case kBirdStep: return play(Do<kBirdStep>{});
            case kFrogStep: return play(Do<kFrogStep>{});
            case kDropStep: return play(Do<kDropStep>{});
            case kRepeatFrog: return play(Do<kRepeatFrog>{});
            case kRepeatDrop: return play(Do<kRepeatDrop>{});
            case kAnyInsect: return play(Do<kAnyInsect>{});
            case kBonusStep: return play(Do<kBonusStep>{});
            case kEndTurn: return play(Do<kEndTurn>{});
            case kRefill: return play(Do<kRefill>{});
            default: break;
                // clang-format on
        }
        if (step >= kGain) return play(Do<kGain>{step - kGain});
        if (step >= kDouble) return play(Do<kDouble>{step - kDouble});
        if (step >= kFlutterStep) return play(Do<kFlutterStep>{step - kFlutterStep});
        if (step >= kTakeLeaf) return play(Do<kTakeLeaf>{step - kTakeLeaf});
        return play(Do<kTurnUp>{step - kTurnUp});
    }

    // P5
    bool play(Do<kDrawTool> step) {
        if (!decider_.may_draw()) return defer(step);
        state_.supply.refill_row();
        return true;
    }

    // P4
    bool play(Do<kTool> step) {
        const int space = ask(actions_.take, 0b1111);
        if (waits(space)) return defer(step);
        state_.taken = static_cast<uint8_t>(space);
        return in_order(Do<kOrder>{}, Do<kSwap>{}, Do<kEndTurn>{});
    }

    const Tool& taken_tool() const { return rules_.tools[state_.supply.row[state_.taken]]; }

    bool play(Do<kOrder> step) {
        const Tool tool = taken_tool();
        if (!order_matters(tool)) return in_order(Do<kGain>{tool[0]}, Do<kGain>{tool[1]});
        const int first = ask(actions_.first_item, 0b11);
        if (waits(first)) return defer(step);
        return in_order(Do<kGain>{tool[first]}, Do<kGain>{tool[1 - first]});
    }

    // P10, P14
    [[gnu::always_inline]] bool play(Do<kGain> step) {
        const auto item = static_cast<Item>(step.argument);
        if (is_magnolia(item)) {
            const int level =
                decider_.choose_or_take(state_, {actions_.magnolia - 1, garden_->buds.present});
            if (waits(level)) return defer(step);
            garden_->grow_magnolia(item, level);
            return true;
        }
        if (is_insect(item)) return play(GainInsect{insect_of(item)});
        const int owned = garden_->gain_without_choice(item);
        return !has_bit(rules_.gift_at & all_if(item == kLavenderLeaf), owned) || play(Do<kGift>{});
    }

    bool play(Do<kGift> step) {
        const int dragonfly = ask(actions_.gift, 0b11);
        if (waits(dragonfly)) return defer(step);
        garden_->grow_flowers(1 - dragonfly);
        garden_->dragonflies[kSmall] += dragonfly;
        return true;
    }

    // P6, P33
    bool play(GainInsect step) {
        const Insect insect = step.insect;
        if (rules_.limited_supply && insects_left(rules_, state_, insect) <= 0) return true;
        const int perch = decider_.choose_or_take(
            state_, {actions_.land[insect], garden_->perches[insect].free.present});
        if (waits(perch)) return defer(step);
        garden_->land(insect, perch);
        if (fills_jar(insect)) return in_order(Do<kJarStep>{}, Do<kDouble>{insect});
        return play(Do<kDouble>{insect});
    }

    bool fills_jar(Insect insect) const {
        return is_jar_due(rules_, *garden_) && rules_.jars_on_every_move && insect == kBee;
    }

    // P26, P27. Plays `repeated` if the player uses the lantern.
    template <class Offer, class... Repeated>
    [[gnu::always_inline]] bool offer(Offer step, Item lantern, Repeated... repeated) {
        if (garden_->owned[lantern] == 0) [[likely]]
            return true;
        const int answer = ask(actions_.keep, bit(kKeepLantern) | bit(use_of(lantern)));
        if (waits(answer)) return defer(step);
        if (answer == kKeepLantern) return true;
        garden_->use_lantern(lantern);
        return in_order(repeated...);
    }

    bool play(Do<kDouble> step) {
        return offer(step, kInsectLantern, GainInsect{static_cast<Insect>(step.argument)});
    }
    bool play(Do<kRepeatFrog> step) { return offer(step, kFrogLantern, Do<kFrogStep>{}, step); }
    bool play(Do<kRepeatDrop> step) { return offer(step, kDropLantern, Do<kDropStep>{}, step); }

    bool play(Do<kSwap> step) {
        SpaceAction action = rules_.action_order[state_.taken];
        if (can_swap(rules_, *garden_, taken_tool())) {
            const uint64_t others = 0b1111 & ~bit(action);
            const int answer = ask(actions_.keep, bit(kKeepLantern) | (others << kFirstSwap));
            if (waits(answer)) return defer(step);
            if (answer != kKeepLantern) {
                garden_->use_lantern(kSwapLantern);
                action = static_cast<SpaceAction>(answer - kFirstSwap);
            }
        }
        if (action == kFlutter) return play(Do<kFlutterStep>{rules_.flutter_moves});
        if (action == kBird) return play(Do<kBirdStep>{});
        if (action == kFrog) return in_order(Do<kFrogStep>{}, Do<kRepeatFrog>{});
        return in_order(Do<kDropStep>{}, Do<kRepeatDrop>{});
    }

    // P28
    bool play(Do<kJarStep> step) {
        while (is_jar_due(rules_, *garden_)) {
            const int jar = ask(actions_.jar, 0b1111 & ~garden_->jars);
            if (waits(jar)) return defer(step);
            garden_->jars |= 1 << jar;
        }
        return true;
    }

    // P17
    bool play(Do<kFlutterStep> step) {
        int action = actions_.stop;
        if (step.argument > 0) {
            const auto [butterflies, ladybugs, bees] = lift_options(*garden_, state_.moved);
            if ((butterflies | ladybugs | bees) != 0) {
                action =
                    decider_.choose(state_, OptionGroups{{{actions_.stop, 1 | (butterflies << 1)},
                                                          {actions_.lift[kLadybug], ladybugs},
                                                          {actions_.lift[kBee], bees}}});
            }
        }
        if (waits(action)) return defer(step);
        if (action == actions_.stop) {
            state_.moved = {};
            return true;
        }
        const Insect insect = actions_.lifted_by(action);
        state_.lifted = {insect, static_cast<uint8_t>(action - actions_.lift[insect])};
        return in_order(Do<kSettle>{}, Do<kFlutterStep>{step.argument - 1});
    }

    bool play(Do<kSettle> step) {
        const auto [insect, from] = state_.lifted;
        const int to = decider_.choose_or_take(
            state_, {actions_.land[insect], garden_->destinations(insect, from)});
        if (waits(to)) return defer(step);
        garden_->lift(insect, from);
        garden_->land(insect, to);
        state_.lifted = {};
        state_.moved = {insect, static_cast<uint8_t>(to)};
        return !fills_jar(insect) || play(Do<kJarStep>{});
    }

    // P18
    bool play(Do<kBirdStep> step) {
        const uint64_t stacks = stack_options(state_.supply);
        if (stacks == 0) return play(Do<kAnyInsect>{});
        const int stack = ask(actions_.stack, stacks);
        if (waits(stack)) return defer(step);
        if (rules_.leaves_face_up) return play(Do<kTakeLeaf>{stack});
        return in_order(Do<kTurnUp>{stack}, Do<kTakeLeaf>{stack});
    }

    bool play(Do<kTurnUp> step) {
        Supply& supply = state_.supply;
        const int stack = step.argument;
        if (!supply.hides_leaf(stack)) return true;
        if (!decider_.may_draw()) return defer(step);
        supply.tops[stack] = supply.leaf_order[supply.next_leaf[stack]++];
        return true;
    }

    bool play(Do<kTakeLeaf> step) {
        const int number = std::exchange(state_.supply.tops[step.argument], kNone);
        const Leaf leaf = rules_.leaves[number];
        garden_->leaves |= bit(number);
        garden_->leaf_colors |= 1 << leaf.color;
        const GainInsect gain{leaf.insect};
        const bool going =
            rules_.leaves_face_up ? in_order(Do<kTurnUp>{step.argument}, gain) : play(gain);
        if (!leaf.flutter) return going;
        const Do<kFlutterStep> flutter{rules_.leaf_flutter_moves};
        return going ? play(flutter) : defer(flutter);
    }

    // P20 to P22
    bool play(Do<kFrogStep> step) {
        const uint64_t pads = frog_options(rules_, state_, *garden_);
        if (pads == 0) return true;
        const int pad = ask(actions_.frog, pads);
        if (waits(pad)) return defer(step);
        garden_->frog = static_cast<uint8_t>(pad);
        const int kind = rules_.pond.kind[pad];
        if (kind < kInsects) return play(GainInsect{static_cast<Insect>(kind)});
        const int condition = kind - kInsects;
        const Dragonfly size = dragonfly_due(rules_, state_.supply, *garden_, condition);
        if (size != kDragonflies) {
            ++garden_->dragonflies[size];
            ++state_.supply.dragonflies_taken[condition];
            garden_->dragonfly_pads |= 1 << condition;
        }
        return true;
    }

    // P23 to P25
    bool play(Do<kDropStep> step) {
        const Waterfall& waterfall = rules_.waterfall;
        const uint64_t streams = drop_options(waterfall, *garden_);
        if (streams == 0) return play(Do<kAnyInsect>{});
        const int stream = ask(actions_.drop, streams);
        if (waits(stream)) return defer(step);
        const uint8_t target = waterfall.target[stream];
        garden_->drops[int{garden_->drops[0] != waterfall.source[stream]}] = target;
        if (target == waterfall.bottom) return in_order(Do<kAnyInsect>{}, Do<kBonusStep>{});
        return play(GainInsect{waterfall.insect[target]});
    }

    bool play(Do<kAnyInsect> step) {
        const unsigned kinds = insects_on_offer(rules_, state_);
        if (kinds == 0) return true;
        const int insect = ask(actions_.choose, kinds);
        return waits(insect) ? defer(step) : play(GainInsect{static_cast<Insect>(insect)});
    }

    bool play(Do<kBonusStep> step) {
        const int bonus = ask(actions_.bonus, 0b111 & ~garden_->bonuses);
        if (waits(bonus)) return defer(step);
        garden_->bonuses |= 1 << bonus;
        return true;
    }

    bool play(Do<kEndTurn>) {
        return rules_.jars_on_every_move ? play(Do<kRefill>{})
                                         : in_order(Do<kJarStep>{}, Do<kRefill>{});
    }

    // P1, P5. The next turn goes through the agenda, so that calls do not nest from turn to turn.
    bool play(Do<kRefill>) {
        state_.supply.row[std::exchange(state_.taken, kNone)] = kNone;
        const int next_round = state_.round + int{state_.player + 1 == rules_.players};
        if (next_round > rules_.turns) return true;
        state_.player = Seat{state_.player + 1 - (next_round - state_.round) * rules_.players};
        state_.round = next_round;
        garden_ = &state_.gardens[state_.player];
        state_.agenda.push(kTool);
        return play(Do<kDrawTool>{});
    }

    const Rules& rules_;
    const Numbering& actions_;
    State& state_;
    Decider& decider_;
    Garden* garden_;
    Agenda deferred_;  // last step first
};

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
