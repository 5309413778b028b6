#pragma once

#include <optional>

#include "labelling/piece_table.h"

namespace lexitail::labelling {

struct Measurement {
  TokenRange words;  // the name and the value
  double value;
};

// Finds the value of `measure`, whose name is the tokens `name`. Returns nullopt if there is none, or the
// value is outside the measure's bounds.
std::optional<Measurement> findMeasurement(std::span<const Token> tokens, TokenRange name,
                                           const Term& measure, const PieceTable& pieces);

}  // namespace lexitail::labelling
