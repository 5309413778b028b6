#include "classify/forest.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <optional>
#include <utility>

#include "runtime/input_error.h"
#include "runtime/parallel.h"
#include "runtime/random.h"

namespace lexitail::learning {
namespace {

// Counts of bootstrap draws: the total in the low 32 bits and the positives in the high 32, so that one
// addition updates both.
using PackedCounts = uint64_t;
double getTotalCount(PackedCounts counts) { return static_cast<uint32_t>(counts); }
double getPositiveCount(PackedCounts counts) { return static_cast<uint32_t>(counts >> 32); }
bool isPure(PackedCounts counts) {
  return getPositiveCount(counts) == 0 || getPositiveCount(counts) == getTotalCount(counts);
}
// Half the Gini impurity, times the total count.
double computeImpurity(PackedCounts counts) {
  return getPositiveCount(counts) * (getTotalCount(counts) - getPositiveCount(counts)) /
         getTotalCount(counts);
}

// Grows one tree at a time. Not thread-safe.
//
// A split on a word separates a few notes from many, so trees on text are hundreds of levels deep, and
// recounting each node's candidates would visit every note at every level. Instead, `featureCounts_` holds
// the counts of all features in the current node. The smaller child's notes are subtracted from it, and the
// larger child reuses it. Each note is thus counted O(log n) times, and a candidate costs one lookup.
class TreeBuilder {
 public:
  TreeBuilder(const Examples& examples, const SparseMatrix& notesByFeature, const JobContext& job)
      : examples_(examples),
        notesByFeature_(notesByFeature),
        job_(job),
        candidateCount_(std::max<size_t>(1, static_cast<size_t>(std::sqrt(notesByFeature.getRowCount())))),
        featureCounts_(notesByFeature.getRowCount()),
        featureOrder_(notesByFeature.getRowCount()) {}

  std::vector<TreeNode> growTree(Random random) {
    std::iota(featureOrder_.begin(), featureOrder_.end(), 0);
    branches_.assign(1, drawSample(random));
    for (std::vector<uint32_t> pending{0}; !pending.empty();) {
      uint32_t branchIndex = pending.back();
      pending.pop_back();
      if (isPure(branches_[branchIndex].counts)) continue;
      accumulateCounts(branches_[branchIndex], 1);
      while (const auto feature = chooseFeature(branches_[branchIndex].counts, random)) {
        const uint32_t absentChild = splitBranch(branchIndex, *feature), presentChild = absentChild + 1;
        const bool isPresentSmaller = branches_[presentChild].size() <= branches_[absentChild].size();
        pending.push_back(isPresentSmaller ? presentChild : absentChild);
        accumulateCounts(branches_[pending.back()], -1);
        branchIndex = isPresentSmaller ? absentChild : presentChild;
      }
      accumulateCounts(branches_[branchIndex], -1);
    }
    return flattenTree();
  }

 private:
  struct Branch {
    uint32_t size() const { return end - begin; }

    uint32_t begin, end;  // offsets in `notes_`
    PackedCounts counts;
    uint32_t feature = TreeNode::kLeaf;
    uint32_t firstChild = 0;  // the child without the feature; the child with it is next
  };

  static constexpr uint32_t kOutOfBag = ~uint32_t{0};

  static size_t drawIndex(size_t limit, Random& random) { return (random.drawBits() >> 32) * limit >> 32; }

  Branch drawSample(Random& random) {
    const size_t size = examples_.labels.size();
    weights_.assign(size, 0);
    for (size_t i = 0; i < size; ++i) {
      const size_t note = drawIndex(size, random);
      weights_[note] += 1 + (PackedCounts{examples_.labels[note]} << 32);
    }
    notes_.clear();
    positions_.assign(size, kOutOfBag);
    for (uint32_t note = 0; note < size; ++note) {
      if (weights_[note] == 0) continue;
      positions_[note] = static_cast<uint32_t>(notes_.size());
      notes_.push_back(note);
    }
    return {0, static_cast<uint32_t>(notes_.size()), std::reduce(weights_.begin(), weights_.end())};
  }

  void accumulateCounts(const Branch& branch, int sign) {
    for (uint32_t position = branch.begin; position < branch.end; ++position) {
      job_.throwIfStopped();
      const PackedCounts weight = weights_[notes_[position]] * sign;
      for (const uint32_t feature : examples_.features[notes_[position]]) featureCounts_[feature] += weight;
    }
  }

  // Draws `candidateCount_` features, and then more until one splits the node.
  std::optional<uint32_t> chooseFeature(PackedCounts branchCounts, Random& random) {
    std::optional<uint32_t> best;
    if (isPure(branchCounts)) return best;
    double minImpurity = INFINITY;
    for (size_t i = 0; i < featureOrder_.size() && (i < candidateCount_ || !best); ++i) {
      std::swap(featureOrder_[i], featureOrder_[i + drawIndex(featureOrder_.size() - i, random)]);
      const PackedCounts presentCounts = featureCounts_[featureOrder_[i]];
      if (presentCounts == 0 || presentCounts == branchCounts) continue;
      const double impurity = computeImpurity(presentCounts) + computeImpurity(branchCounts - presentCounts);
      if (impurity >= minImpurity) continue;
      minImpurity = impurity;
      best = featureOrder_[i];
    }
    return best;
  }

  // Moves the notes that have `feature` to the end of the branch, and returns the index of the first child.
  uint32_t splitBranch(uint32_t branchIndex, uint32_t feature) {
    const Branch branch = branches_[branchIndex];
    const std::span matchingNotes = notesByFeature_[feature];
    uint32_t middle = branch.end;
    const auto moveNote = [&](uint32_t note) {
      const uint32_t other = notes_[--middle];
      std::swap(notes_[positions_[note]], notes_[middle]);
      std::swap(positions_[note], positions_[other]);
    };
    if (matchingNotes.size() < size_t{branch.size()} * std::bit_width(matchingNotes.size())) {
      for (const uint32_t note : matchingNotes) {
        if (positions_[note] - branch.begin < branch.size()) moveNote(note);
      }
    } else {
      for (uint32_t position = branch.end; position-- > branch.begin;) {
        if (std::binary_search(matchingNotes.begin(), matchingNotes.end(), notes_[position]))
          moveNote(notes_[position]);
      }
    }
    const auto firstChild = static_cast<uint32_t>(branches_.size());
    branches_[branchIndex].feature = feature;
    branches_[branchIndex].firstChild = firstChild;
    branches_.push_back({branch.begin, middle, branch.counts - featureCounts_[feature]});
    branches_.push_back({middle, branch.end, featureCounts_[feature]});
    return firstChild;
  }

  std::vector<TreeNode> flattenTree() const {
    std::vector<TreeNode> nodes;
    // Each pending branch is paired with the index of its parent node.
    for (std::vector<std::pair<uint32_t, uint32_t>> pending{{0, 0}}; !pending.empty();) {
      auto [branchIndex, parent] = pending.back();
      pending.pop_back();
      if (!nodes.empty()) nodes[parent].target = static_cast<uint32_t>(nodes.size()) - parent;
      for (; branches_[branchIndex].feature != TreeNode::kLeaf;
           branchIndex = branches_[branchIndex].firstChild) {
        pending.emplace_back(branches_[branchIndex].firstChild + 1, nodes.size());
        nodes.push_back({branches_[branchIndex].feature, 0});
      }
      const auto positiveFraction = static_cast<float>(getPositiveCount(branches_[branchIndex].counts) /
                                                       getTotalCount(branches_[branchIndex].counts));
      nodes.push_back({TreeNode::kLeaf, std::bit_cast<uint32_t>(positiveFraction)});
    }
    return nodes;
  }

  const Examples& examples_;
  const SparseMatrix& notesByFeature_;
  const JobContext& job_;
  size_t candidateCount_;
  std::vector<PackedCounts> featureCounts_;  // by feature
  std::vector<uint32_t> featureOrder_;       // the features, shuffled as they are drawn
  std::vector<PackedCounts> weights_;        // by note
  std::vector<uint32_t> notes_, positions_;
  std::vector<Branch> branches_;
};

}  // namespace

std::vector<TreeNode> growForest(const Examples& examples, const ForestOptions& options, JobContext& job) {
  const SparseMatrix notesByFeature = examples.features.computeTranspose(job);
  std::vector<std::vector<TreeNode>> trees(options.treeCount);
  parallelFor(trees.size(), options.threads, job, [&] {
    return [&, builder = TreeBuilder(examples, notesByFeature, job)](size_t tree) mutable {
      trees[tree] = builder.growTree(Random(options.seed, 1, tree));
      job.advance();
    };
  });
  std::vector<TreeNode> nodes;
  for (const std::vector<TreeNode>& tree : trees) nodes.insert(nodes.end(), tree.begin(), tree.end());
  return nodes;
}

Forest::Forest(std::vector<TreeNode> nodes, uint32_t featureCount) : nodes_(std::move(nodes)) {
  std::vector<size_t> expected;  // the indices at which the pending subtrees must start
  bool inTree = false;
  for (size_t i = 0; i < nodes_.size(); ++i) {
    const auto createNodeError = [i](const std::string& detail) {
      return InputError("BAD_FORMAT", "tree node " + std::to_string(i) + " " + detail);
    };
    if (!std::exchange(inTree, true)) roots_.push_back(i);
    const auto [feature, target] = nodes_[i];
    if (feature != TreeNode::kLeaf) {
      if (feature >= featureCount) {
        throw createNodeError("has feature id " + std::to_string(feature) + ", but the feature count is " +
                              std::to_string(featureCount));
      }
      expected.push_back(i + target);
      continue;
    }
    const auto positiveFraction = std::bit_cast<float>(target);
    inTree = !expected.empty();
    if (!(positiveFraction >= 0 && positiveFraction <= 1))
      throw createNodeError("has probability " + std::to_string(positiveFraction) + ", outside [0, 1]");
    if (inTree && expected.back() != i + 1)
      throw createNodeError("is a leaf, but the next subtree starts at node " +
                            std::to_string(expected.back()));
    if (inTree) expected.pop_back();
  }
  if (inTree) throw InputError("BAD_FORMAT", "tree " + std::to_string(roots_.size()) + " is truncated");
  if (roots_.empty()) throw InputError("BAD_FORMAT", "the forest has no trees");
}

double Forest::predictProbability(const uint8_t* presenceFlags) const {
  double sum = 0;
  for (const size_t root : roots_) {
    const TreeNode* node = &nodes_[root];
    while (node->feature != TreeNode::kLeaf) {
      // A branch is nearly always predicted correctly, whereas a conditional move would wait for the load.
      if (presenceFlags[node->feature] != 0) [[unlikely]] {
        node += node->target;
      } else {
        ++node;
      }
    }
    sum += std::bit_cast<float>(node->target);
  }
  return sum / static_cast<double>(roots_.size());
}

}  // namespace lexitail::learning
