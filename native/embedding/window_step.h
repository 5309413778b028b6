#pragma once

// One gradient descent step for a whole window. All its words share their negatives (Ji et al., 2016), so the
// step is three small matrix products, in which each loaded value is used in 6 or 12 multiplications.

#include <algorithm>
#include <array>
#include <span>

#include "runtime/floats.h"
#include "runtime/large_vector.h"

namespace lexitail {

// Rows are zero-padded to whole cache lines, which are a multiple of every register size.
constexpr size_t kFloatsPerCacheLine = 16;

// Six output rows and their six accumulators leave 4 of AVX2's 16 registers for temporaries.
constexpr size_t kOutputsPerStep = 6;
using OutputRows = std::span<float* const, kOutputsPerStep>;

class WindowStep {
 public:
  WindowStep(size_t dimensions, size_t maxInputCount)
      : dimensions_(dimensions),
        products_((maxInputCount + 1) * kOutputsPerStep * kFloatsPerCacheLine / 4 + 2 * kFloatsPerCacheLine),
        labels_(products_.size()),
        zeroLabels_(products_.size()) {
    for (size_t i = 0; i < labels_.size(); i += kOutputsPerStep) labels_[i] = 1;
  }

  // For each input x and output y, with g = rate · (label − σ(x·y)): x += g·y and y += g·x. The label is 1
  // for the first output if `hasPositive`, and otherwise 0. Prefetches `nextOutputs`.
  template <class Floats>
  LEXITAIL_INLINE void applyGradient(std::span<float* const> inputs, OutputRows outputs, bool hasPositive,
                                     float rate, OutputRows nextOutputs) {
    computeProducts<Floats>(inputs, outputs);
    computeGradients<Floats>(inputs.size() * kOutputsPerStep,
                             hasPositive ? labels_.data() : zeroLabels_.data(), rate);
    updateRows<Floats>(inputs, outputs, nextOutputs);
  }

 private:
  // Stores the dot product of input i and output k in products_[kOutputsPerStep · i + k].
  template <class Floats>
  LEXITAIL_INLINE void computeProducts(std::span<float* const> inputs, OutputRows outputs) {
    constexpr size_t kLanes = Floats::kLanes;
    float* const products = products_.data();
    const size_t dimensions = dimensions_;
    size_t size = 0;
    for (size_t i = 0; i < inputs.size(); i += 2) {
      const float* const first = inputs[i];
      const float* const second = inputs[std::min(i + 1, inputs.size() - 1)];
      std::array<Floats, 2 * kOutputsPerStep> sums;
      LEXITAIL_UNROLL for (Floats& sum : sums) sum.broadcastScalar(0);
      for (size_t offset = 0; offset < dimensions; offset += kLanes) {
        Floats a, b, y;
        a.loadAligned(first + offset);
        b.loadAligned(second + offset);
        LEXITAIL_UNROLL for (size_t k = 0; k < kOutputsPerStep; ++k) {
          y.loadAligned(outputs[k] + offset);
          sums[k].addProduct(a, y);
          sums[kOutputsPerStep + k].addProduct(b, y);
        }
      }
      LEXITAIL_UNROLL for (size_t k = 0; k < sums.size(); k += 4, size += kLanes) {
        sums[k].addPairs(sums[k + 1]);
        sums[k + 2].addPairs(sums[k + 3]);
        sums[k].addPairs(sums[k + 2]);
        sums[k].storeAligned(products + size);
      }
    }
    // Each product is still split across kLanes / 4 lanes.
    for (size_t lanesPerProduct = kLanes / 4; lanesPerProduct > 1; lanesPerProduct /= 2, size /= 2) {
      for (size_t offset = 0; offset < size; offset += 2 * kLanes) {
        Floats a, b;
        a.loadAligned(products + offset);
        b.loadAligned(products + offset + kLanes);
        a.addPairs(b);
        a.storeAligned(products + offset / 2);
      }
    }
  }

  // Turns each product x into rate · (label − σ(x)). Lambert's continued fraction for tanh gives σ within
  // 5·10⁻⁵: σ(x) − ½ = x (2162160 + 69300 x² + 378 x⁴ + x⁶/4) / (8648640 + 997920 x² + 12600 x⁴ + 28 x⁶) for
  // |x| < 9.94.
  template <class Floats>
  LEXITAIL_INLINE void computeGradients(size_t count, const float* labels, float rate) {
    float* const products = products_.data();
    for (size_t offset = 0; offset < count; offset += Floats::kLanes) {
      Floats x, numerator, denominator, gradient, constant;
      x.loadAligned(products + offset);
      x.clampLanes(9.94F);
      Floats square = x;
      square.multiplyLanes(x);
      evaluatePolynomial(numerator, square, {-0.25F, -378, -69300, -2162160});
      evaluatePolynomial(denominator, square, {28, 12600, 997920, 8648640});
      x.divideLanes(denominator);
      gradient.loadAligned(labels + offset);
      constant.broadcastScalar(-0.5F);
      gradient.addLanes(constant);
      gradient.addProduct(x, numerator);
      constant.broadcastScalar(rate);
      gradient.multiplyLanes(constant);
      gradient.storeAligned(products + offset);
    }
  }

  // The highest power's coefficient comes first.
  template <class Floats>
  LEXITAIL_INLINE static void evaluatePolynomial(Floats& result, const Floats& x,
                                                 const std::array<float, 4>& coefficients) {
    result.broadcastScalar(coefficients[0]);
    LEXITAIL_UNROLL for (size_t i = 1; i < coefficients.size(); ++i) {
      Floats sum;
      sum.broadcastScalar(coefficients[i]);
      sum.addProduct(result, x);
      result = sum;
    }
  }

  template <class Floats>
  LEXITAIL_INLINE void updateRows(std::span<float* const> inputs, OutputRows outputs,
                                  OutputRows nextOutputs) {
    const float* const products = products_.data();
    const size_t dimensions = dimensions_;
    for (size_t offset = 0; offset < dimensions; offset += Floats::kLanes) {
      std::array<Floats, kOutputsPerStep> ys, deltas;
      LEXITAIL_UNROLL for (size_t k = 0; k < kOutputsPerStep; ++k) {
        if (offset % kFloatsPerCacheLine == 0) prefetchForWrite(nextOutputs[k] + offset);
        ys[k].loadAligned(outputs[k] + offset);
        deltas[k].broadcastScalar(0);
      }
      const float* gradients = products;
      for (float* const input : inputs) {
        Floats x, g;
        x.loadAligned(input + offset);
        Floats updatedInput = x;
        LEXITAIL_UNROLL for (size_t k = 0; k < kOutputsPerStep; ++k) {
          g.broadcastScalar(*gradients++);
          updatedInput.addProduct(g, ys[k]);
          deltas[k].addProduct(g, x);
        }
        updatedInput.storeAligned(input + offset);
      }
      // Reloaded, because the same row may occur twice in `outputs`.
      LEXITAIL_UNROLL for (size_t k = 0; k < kOutputsPerStep; ++k) {
        ys[k].loadAligned(outputs[k] + offset);
        ys[k].addLanes(deltas[k]);
        ys[k].storeAligned(outputs[k] + offset);
      }
    }
  }

  size_t dimensions_;
  LargeVector<float> products_;
  LargeVector<float> labels_;
  LargeVector<float> zeroLabels_;
};

}  // namespace lexitail
