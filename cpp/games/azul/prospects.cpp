#include "games/azul/prospects.hpp"

#include <array>
#include <bit>
#include <vector>

namespace boardsim::BOARDSIM_LEVEL::azul {
namespace {

constexpr int kSure = 1024;
constexpr int kHalves = SmallShape::kBuckets;
// That a player fills a line within a round with a color that they want, by the tiles that it
// lacks.
constexpr std::array kChanceInRound{0, 850, 740, 560, 450, 350};
// A printed space that can no longer be filled costs this for each of so many half rounds.
constexpr int kSpoiledPerHalf = kSure * 5 / 8;
constexpr int kHalvesToHurt = 6;

// One row of the wall, of which some spaces are wanted.
struct Task {
    Line row;
    int wanted;
    int halves;
    int room;        // in its line
    bool is_useful;  // whether the line, once full, fills a wanted space

    int place() const {
        const int line = 2 * (row * kDestinations + room) + int{is_useful};
        return (halves * kDestinations + wanted) * 2 * kLines * kDestinations + line;
    }
};

// For every task, in 1/kSure.
std::vector<int16_t> work_out_chances() {
    std::vector<int16_t> chances(Task{kTopLine, 0, kHalves, 0, false}.place());
    const auto chance_of = [&](Task task) {
        if (task.wanted == 0 || task.halves == 0) return task.wanted == 0 ? kSure : 0;
        const int step = 2 - task.halves % 2;
        const int fills = kChanceInRound[task.room] * step / 2;
        task.halves -= step;
        const Task next{task.row, task.wanted - task.is_useful, task.halves, task.row + 1, true};
        return (fills * chances[next.place()] + (kSure - fills) * chances[task.place()]) / kSure;
    };
    for (int halves = 0; halves < kHalves; ++halves) {
        for (int wanted = 0; wanted <= kColors; ++wanted) {
            for (const Line row : kEachLine) {
                for (int line = 0; line < 2 * kDestinations; ++line) {
                    const Task task{row, wanted, halves, line / 2, line % 2 != 0};
                    chances[task.place()] = static_cast<int16_t>(chance_of(task));
                }
            }
        }
    }
    return chances;
}

}  // namespace

Prospects::Prospects(const Azul& game) : rules_(game.rules()), heuristic_(game) {
    if (rules_.has_plain_wall()) return;
    static const std::vector<int16_t> chances = work_out_chances();
    chances_ = chances;
}

int Prospects::sum(const Board& board, int halves) const {
    Outlook unused{};
    Wall wall = board.wall;
    tile_early(rules_, heuristic_, board, wall, unused);
    int hoped = 0;
    for (const auto [spaces, points] : rules_.shapes) {
        if (const uint32_t missing = spaces & ~wall.by_row; missing != 0) {
            hoped += points * chance_to_fill(board, wall, missing, halves);
        }
    }
    for (const int space : EachBit{rules_.doubled_spaces & ~wall.by_row}) {
        const auto row = static_cast<Line>(space / kColors);
        const int points = wall.points_for(row, static_cast<Column>(space % kColors));
        hoped += (points + halves / 4) * chance_to_fill(board, wall, 1U << space, halves);
    }
    for (const PrintedSpace space : rules_.among_blanks) {
        if (wall.has_spoiled(space)) hoped -= kSpoiledPerHalf * std::min(halves, kHalvesToHurt);
    }
    return hoped / (kSure / kPoint);
}

// `wall` has the full lines tiled already, and these can take no more in this round.
int Prospects::chance_to_fill(const Board& board, const Wall& wall, uint32_t spaces,
                              int halves) const {
    int chance = kSure;
    for (const Line row : kEachLine) {
        const unsigned wanted = (spaces >> (kColors * row)) & kAllFive;
        if (wanted == 0) continue;
        const int room = board.room[row];
        Task task{row, std::popcount(wanted), room == 0 ? halves & ~1 : halves, row + 1, true};
        if (has_bit(board.started_lines(), row)) {
            task.room = room;
            task.is_useful = (wall.choices(rules_, row, board.line_color[row]) & wanted) != 0;
        }
        unsigned reachable = 0;
        for (const Color color : kEachColor) {
            if (!has_bit(of_color(wall.rows_with, color), row)) {
                reachable |= wall.choices(rules_, row, color);
            }
        }
        if ((wanted & ~reachable) != 0) return 0;
        chance = chance * chances_[task.place()] / kSure;
    }
    return chance;
}

}  // namespace boardsim::BOARDSIM_LEVEL::azul
