#pragma once

#include "tool/release/parcel.hpp"
#include "tool/system/stopwatch.hpp"

namespace gameship {

/// A bar on standard error, when that is a terminal. It is wiped when this goes.
class ProgressBar {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  [[nodiscard]] Progress progress();

 private:
  unsigned width_;
  Stopwatch stopwatch_;
  double next_draw_ = 0;
  bool is_drawn_ = false;
};

}  // namespace gameship
