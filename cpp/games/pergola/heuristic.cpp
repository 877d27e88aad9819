#include "games/pergola/heuristic.hpp"

#include <climits>

#include "games/pergola/appraisal.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {

[[gnu::always_inline]] inline void Heuristic::appraise(const Rules& rules, const State& state,
                                                       const auto& rate_from) const {
    const Numbering& actions = rules.actions;
    Appraisal worth(worths_, rules, state);
    const int step = state.agenda.front();
    if (step == kSettle || step >= kGainInsect) {
        const Insect insect =
            step == kSettle ? state.lifted.insect : static_cast<Insect>(step - kGainInsect);
        return rate_from(actions.land[insect],
                         [&](int perch) { return worth.landing(insect, perch); });
    }
    if (step >= kGain)
        return rate_from(actions.magnolia - 1, [&](int level) { return worth.magnolia(level); });
    if (step >= kFlutterStep && step < kDouble) {
        return rate_from(0, [&](int action) {
            const Insect insect = actions.lifted_by(action);
            return action == actions.stop ? 0 : worth.lift(insect, action - actions.lift[insect]);
        });
    }
    if (step == kOrder) {
        // Plants come before the insects that may sit on them, and more buds before fewer.
        const Tool& tool = rules.tools[state.supply.row[state.taken]];
        return rate_from(actions.first_item, [&](int i) {
            return int{!is_insect(tool[i])} + int{tool[i] == kDoubleMagnolia};
        });
    }
    if (step == kGift)
        return rate_from(actions.gift,
                         [&](int i) { return i == 0 ? worth.flower() : worth.dragonfly(kSmall); });
    if (step == kJarStep)
        return rate_from(actions.jar,
                         [&](int jar) { return worth.end_points(rules.points.jar[jar]); });
    if (step == kBonusStep)
        return rate_from(actions.bonus,
                         [&](int bonus) { return worth.end_points(rules.points.bonus[bonus]); });

    worth.appraise_insects();
    const auto landings = worth.best_landings();
    if (step == kTool) {
        const auto plants = worth.plants();
        return rate_from(actions.take,
                         [&](int space) { return worth.tool(space, landings, plants); });
    }
    const auto insects = worth.gains(landings);
    if (step == kBirdStep)
        return rate_from(actions.stack,
                         [&](int stack) { return worth.leaf(stack, insects, landings); });
    if (step == kFrogStep) {
        const uint64_t near = worth.near_dragonflies();
        return rate_from(actions.frog, [&](int pad) { return worth.pad(pad, insects, near); });
    }
    if (step == kDropStep)
        return rate_from(actions.drop, [&](int stream) { return worth.stream(stream, insects); });
    if (step == kAnyInsect)
        return rate_from(actions.choose, [&](int insect) { return insects[insect]; });

    rate_from(actions.keep, [&](int use) {
        if (step == kSwap) {
            return use == kKeepLantern
                       ? worth.action(rules.action_order[state.taken], landings) +
                             worth.kept_lantern()
                       : worth.action(static_cast<SpaceAction>(use - kFirstSwap), landings);
        }
        if (use == kKeepLantern) return worth.kept_lantern();
        return step >= kDouble ? insects[step - kDouble]
                               : worth.action(step == kRepeatFrog ? kFrog : kDrop, landings);
    });
}

void Heuristic::rate(const Pergola& game, const State& state, const Pergola::MoveList& moves,
                     int* values) const {
    appraise(game.rules(), state, [&](int first, const auto& value_of) {
        for (const int action : moves) *values++ = value_of(action - first);
    });
}

ActionSet Heuristic::best_moves(const Pergola& game, const State& state) const {
    ActionSet best{};
    appraise(game.rules(), state, [&](int first, const auto& value_of) {
        int most = INT_MIN;
        // Only a flutter has more than one group.
        const int groups = (state.waiting[1].bits | state.waiting[2].bits) == 0 ? 1 : kInsects;
        for (int group = 0; group < groups; ++group) {
            const auto [start, options] = state.waiting[group];
            const int before = most;
            uint64_t ties = 0;
            for (uint64_t left = options; left != 0; left &= left - 1) {
                const int value = value_of(start + std::countr_zero(left) - first);
                ties = (ties & all_if(value <= most)) | (left & -left & all_if(value >= most));
                most = std::max(most, value);
            }
            for (int earlier = 0; earlier < group; ++earlier)
                best.groups[earlier].bits &= all_if(most == before);
            best.groups[group] = {start, ties};
        }
    });
    return best;
}

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
