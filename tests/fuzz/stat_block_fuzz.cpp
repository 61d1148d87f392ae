// Whatever is imported is printed as TOML that reads back the same.
#include "sim/import/import.hpp"
#include "sim/input/formats.hpp"
#include "tests/fuzz/fuzz.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace respite;
  const std::string_view text = testing::as_text(data, size);
  input::Node document;
  const auto import_it = [&] {
    input::require_utf8(text, {});
    document = importing::import_text(text, "fuzz").document;
  };
  if (testing::accepted(import_it))
    testing::insist(input::parse_toml(input::to_toml(document), "printed") == document);
  return 0;
}
