#include "games/azul/evaluation.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {

TrainingView<LargeShape> training_view(const Azul& game, const State& state, Seat seat) {
    const Rules& rules = game.rules();
    const Heuristic heuristic(game);
    std::array<Outlook, kMostSeats> each_outlook{};
    Outlooks outlooks{};
    FeatureList features;
    FeatureList more;
    FeatureList last;
    Board board = state.boards[seat];
    for (const Seat each : Each<Seat>(rules.players)) {
        FeatureList of_board;
        FeatureList more_of_board;
        more_of_board.skip(SmallShape::kFeatures);
        FeatureList last_of_board;
        last_of_board.skip(ShallowShape::kFeatures);
        Outlook& outlook = each_outlook[each];
        const Board& own = state.boards[each];
        const Wall wall = ask_of_board(of_board, rules, heuristic, own, outlook);
        ask_more_of_board(more_of_board, rules, heuristic, state, own, wall, outlook);
        ask_of_grades(last_of_board, rules, heuristic, own, wall, outlook);
        outlooks[each] = &outlook;
        if (each != seat) continue;
        board.wall = wall;
        features = of_board;
        more = more_of_board;
        last = last_of_board;
    }
    const Contest offer(rules, state, outlooks);
    ask_of_table(features, rules, state, seat, *outlooks[seat], offer);
    ask_more_of_table(more, rules, state, seat, outlooks, offer);
    ask_of_reach(last, rules, state, seat, outlooks, offer);
    if (rules.players > 2) {
        const Crowd crowd(rules, state, outlooks, offer);
        ask_of_crowd(last, rules, state, seat, outlooks, offer, crowd);
    }
    for (const FeatureList* const later : {&more, &last}) {
        for (const uint16_t feature : later->active) features.active.push_back(feature);
    }

    const int32_t loss = floor_loss(rules, board, *outlooks[seat]);
    board.score += outlooks[seat]->wall_points - loss;
    board.floor_loss += loss;
    std::array<int32_t, kParts> parts{};
    fill_score_sheet(rules, board.achievements(0), parts);
    const int bucket = Azul::is_over(state) || offer.bucket == 0 ? -1 : offer.bucket;
    // The network is to learn only what these leave out.
    Prospects::Known known;
    const int hoped = Prospects(game).value(state.boards[seat], std::max(bucket, 0), known);
    parts[kWallPart] += rules.shape_points(board.wall.by_row) + (hoped + kPoint / 2) / kPoint;
    return {features.active,
            bucket,
            {parts[0], parts[1], parts[2], parts[3], parts[4]},
            head_worth(rules)};
}

}  // namespace boardsim::BOARDSIM_LEVEL::azul
