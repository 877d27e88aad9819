// Azul's vocabulary, and what the engine can hold.
#pragma once

#include <cstdint>

#include "core/types.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {

inline constexpr int kMostSeats = 4;
inline constexpr int kColors = 5;
inline constexpr int kLines = 5;
inline constexpr int kMaxFactories = 12;
inline constexpr int kMaxTilesPerFactory = 6;
inline constexpr int kMaxFloorSpaces = 12;
inline constexpr int kMaxShapes = 32;

enum Color : uint8_t { kBlue, kYellow, kRed, kBlack, kWhite };

// A pattern line, or the row of the wall beside it. As a destination for tiles, the floor is a
// sixth line that is always open and has no room.
enum Line : uint8_t { kTopLine, kFloor = kLines };
inline constexpr int kDestinations = kLines + 1;

// A column of the wall.
enum Column : uint8_t { kLeftColumn, kNoColumn = kColors };

// A factory, or the center, which comes after the last possible factory. A move that places a tile
// on the gray wall takes nothing from the table.
enum Source : uint8_t { kFirstFactory, kCenter = kMaxFactories, kNoSource };

inline constexpr Seat kNobody{kMostSeats};

inline constexpr Each<Color> kEachColor(kColors);
inline constexpr Each<Line> kEachLine(kLines);
inline constexpr Each<Column> kEachColumn(kColors);

}  // namespace boardsim::BOARDSIM_LEVEL::azul
