// What `selftest` says when it cannot make an attempt. tests/system/remove-guard covers `broken`.
#include <nlohmann/json.hpp>

#include "tests/support/site.h"

namespace mailcell {
namespace {

TEST(Selftest, SaysUntestedWhereCellsHaveNoNetwork) {
  Site site;
  site.CopyImage();
  for (const char* check : {"listener", "seal"}) {
    const Output output = site.Run(
        {"selftest", "--only", check, "--json"}, {},
        {"unshare", "--mount", "sh", "-c", "mount -t tmpfs none /dev/net && exec \"$@\"", "sh"});
    const auto result = nlohmann::json::parse(output.out);
    EXPECT_EQ(result.at("status"), "untested");
    EXPECT_THAT(result.at("detail").get<std::string>(), testing::HasSubstr("/dev/net/tun"));
    EXPECT_EQ(output.exit.status, 1);
    EXPECT_THAT(output.err, testing::HasSubstr("0 held, 0 broken, 1 untested"));
  }
}

}  // namespace
}  // namespace mailcell
