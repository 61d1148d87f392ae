// Whatever is taken for TOML or JSON is written out again as the same document.
#include "sim/input/formats.hpp"
#include "tests/fuzz/fuzz.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace respite::input;
  using respite::testing::accepted;
  using respite::testing::insist;
  const std::string_view text = respite::testing::as_text(data, size);

  Node document;
  if (accepted([&] { document = parse_toml(text, "a.toml"); })) {
    const std::string written = to_toml(document);
    insist(to_toml(parse_toml(written, "b.toml")) == written);
  }
  if (accepted([&] { document = parse_json(text, "a.json"); })) {
    const std::string written = to_json(document);
    insist(to_json(parse_json(written, "b.json")) == written);
  }
  return 0;
}
