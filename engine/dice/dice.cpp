#include "engine/dice/dice.hpp"

#include <Random123/philox.h>
#include <fmt/core.h>

#include <stdexcept>

namespace respite {

Stream::Stream(std::uint64_t seed, std::uint64_t trial)
    : key_(r123::Philox2x64{}({{trial, 0}}, {{seed}})[0]) {}

int Dice::roll_many(int count, int sides) {
  if (script_ != nullptr) return scripted(count, sides);
  int total = count;
  for (; count > 0; count -= 2) total += two_digits(word(), sides, count);
  return total;
}

int Dice::scripted(int count, int sides) {
  int total = 0;
  for (; count > 0; --count) {
    if (script_->empty()) throw std::logic_error(fmt::format("the script has no face left for a d{}", sides));
    const int next = script_->front();
    if (next < 1 || next > sides) throw std::logic_error(fmt::format("a d{} has no face {}", sides, next));
    script_->pop_front();
    total += next;
  }
  return total;
}

}  // namespace respite
