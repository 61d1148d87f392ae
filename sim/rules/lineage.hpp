// The files that are being read because each `extends` the next.
#pragma once

#include <string>
#include <vector>

#include "sim/input/node.hpp"

namespace respite::rules {

inline constexpr std::size_t kMaxExtendsDepth = 16;
inline constexpr int kMaxFilesExtended = 100;

class Lineage {
 public:
  /// While it lives, `document` is among those being read. Throws `BadInput`, at the place of the `name` that
  /// led to it, for a cycle or too long a line.
  class Step {
   public:
    Step(Lineage& lineage, const input::Node& document, const input::Node& name);
    Step(const Step&) = delete;
    Step& operator=(const Step&) = delete;
    ~Step() { lineage_.open_.pop_back(); }

   private:
    Lineage& lineage_;
  };

 private:
  struct File {
    std::string identity;
    std::string name;
  };
  std::vector<File> open_;
  int read_ = 0;
};

}  // namespace respite::rules
