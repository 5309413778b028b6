#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "classify/matrix.h"

namespace lexitail::learning {

// The child without the feature is the next node, so most traversal steps are sequential in memory.
struct TreeNode {
  static constexpr uint32_t kLeaf = ~uint32_t{0};

  uint32_t feature;
  uint32_t target;  // the offset to the child with the feature; in a leaf, the positive fraction's float bits
};

struct ForestOptions {
  uint32_t treeCount;
  uint64_t seed;
  unsigned threads;
};

// Breiman's random forest: bootstrap samples, Gini impurity, √features candidates per split, and unlimited
// depth. Returns the trees concatenated. The result does not depend on the thread count. Advances `job` by
// one per tree.
std::vector<TreeNode> growForest(const Examples& examples, const ForestOptions& options, JobContext& job);

class Forest {
 public:
  // Throws InputError unless `nodes` are complete trees whose feature ids are less than `featureCount`.
  Forest(std::vector<TreeNode> nodes, uint32_t featureCount);

  // `presenceFlags` has one byte per feature.
  double predictProbability(const uint8_t* presenceFlags) const;

 private:
  std::vector<TreeNode> nodes_;
  std::vector<size_t> roots_;
};

}  // namespace lexitail::learning
