#include "sandbox/image/image.h"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <thread>

#include "base/text.h"
#include "sandbox/image/inputs.h"
#include "sandbox/template_file.h"
#include "tests/support/site.h"

namespace mailcell::sandbox::image {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(ImageInputs, AManifestNeedsItsTime) {
  const TemporaryDirectory folder = Must(TemporaryDirectory::Make());
  const std::string manifest = folder.path() + "/manifest";
  const std::string digests = "release 6.1\nkernel aa\ninitrd bb\nguest cc\n";
  Must(ReplaceFile(manifest, digests));
  EXPECT_THAT(ErrorOf(FindImage(folder.path())).message, testing::HasSubstr("is damaged; run"));
  Must(ReplaceFile(manifest, digests + "built 1772357400000\n"));
  const Image image = Must(FindImage(folder.path()));
  EXPECT_EQ(image.initrd_sha256, "bb");
  EXPECT_EQ(FormatTimestamp(image.built_at), "2026-03-01T09:30:00Z");
}

TEST(ImageInputs, NameWhatHasChanged) {
  const TemporaryDirectory folder = Must(TemporaryDirectory::Make());
  const std::string own = folder.path() + "/a file";
  Must(ReplaceFile(own, "old"));
  Must(InstallImage({.directory = folder.path(),
                     .inputs = Must(InputsBehind({"/lib/x86_64-linux-gnu/libc.so.6", own}))},
                    "kernel", "initrd"));
  Image image = Must(FindImage(folder.path()));
  EXPECT_THAT(Must(OutdatedInputs(image)), IsEmpty());

  Must(ReplaceFile(own, "new"));
  image.inputs.back().version = "2.0-1";
  image.inputs.push_back({ImageInput::Kind::kKernel, "linux-image-next", "999"});
  EXPECT_THAT(Must(OutdatedInputs(image)), ElementsAre(own, "libc6"));
  image.inputs = {{ImageInput::Kind::kKernel, "linux-image-old", "4.19"}};
  EXPECT_THAT(Must(OutdatedInputs(image)), ElementsAre(testing::EndsWith("-cloud-amd64")));
}

TEST(StoredTemplate, DamageToOnePageIsNoticedAndALostHoleIsNot) {
  constexpr off_t kSize = 4 << 20;
  const TemporaryDirectory folder = Must(TemporaryDirectory::Make());
  const vmm::Snapshot saved{Must(MakeMemoryFile("m", "first")),
                            Must(MakeMemoryFile("d", "devices"))};
  ASSERT_EQ(pwrite(saved.memory.get(), "last", 4, kSize - 4), 4);
  const std::string path = folder.path() + "/templates/key";
  for (const off_t at : {off_t{2}, kSize / 2, kSize - 1, kSize + 1}) {
    Must(StoreTemplate(folder.path(), "key", saved));
    Must(ReplaceFile(path, Must(ReadFile(path))));
    Must(LoadTemplate(folder.path(), "key", kSize));
    ASSERT_EQ(pwrite(Must(OpenFile(path, O_WRONLY)).get(), "!", 1, at), 1);
    EXPECT_THAT(ErrorOf(LoadTemplate(folder.path(), "key", kSize)).message, HasSubstr("checksum"));
  }
}

TEST(StoredTemplate, OnlyOldTemplatesAreRemoved) {
  const TemporaryDirectory folder = Must(TemporaryDirectory::Make());
  const vmm::Snapshot saved{Must(MakeMemoryFile("m", "memory")),
                            Must(MakeMemoryFile("d", "devices"))};
  Must(StoreTemplate(folder.path(), "another's file", saved));
  for (const char digit : {'1', '2', '3', '4', '5'})
    Must(StoreTemplate(folder.path(), std::string(64, digit), saved));
  EXPECT_THAT(Must(ListDirectory(folder.path() + "/templates")),
              testing::AllOf(testing::SizeIs(4), testing::Contains("another's file")));
}

class ImageBuild : public testing::Test {
 protected:
  ImageBuild() {
    site.sandbox_keys = "accel = 'tcg'";
    site.CopyImage();
  }

  Site site;
};

TEST_F(ImageBuild, AnImageThatDoesNotBootReplacesNothing) {
  const std::vector<std::string> files = Must(ListDirectory(site.image_dir));
  const Output output = site.Run({"image", "build", "--guest", "/bin/false"});
  EXPECT_EQ(output.exit.status, 1);
  EXPECT_THAT(output.err, HasSubstr("failed its trial"));
  EXPECT_EQ(Must(ListDirectory(site.image_dir)), files);
  Must(LoadImage(Must(FindImage(site.image_dir))));
}

TEST_F(ImageBuild, ADamagedImageIsRebuiltAndTheWaitingMailIsTriaged) {
  const Image image = Must(FindImage(site.image_dir));
  site.WriteFile("image/initrd-" + image.initrd_sha256.substr(0, 16), "rot");
  site.StartService("milter,triage");
  EXPECT_THAT(site.ServiceLog(), HasSubstr("the guest image is damaged"));
  const std::string id = site.Spool(MailAbout("Waiting"));
  EXPECT_THAT(site.Run({"image", "build", "--if-outdated"}).err, HasSubstr("is damaged"));
  EXPECT_TRUE(site.WaitForState(id, storage::MessageState::kPending).triage);
  EXPECT_THAT(site.Do({"image", "build", "--if-outdated"}), HasSubstr("up to date"));
}

TEST_F(ImageBuild, G1_TheImageIsSwappedUnderTrafficAndNoAttemptIsLost) {
  site.more_tables = "[triage]\nattempts = 1\n";
  site.StartService("triage");
  std::atomic<bool> swapped = false;
  const std::jthread builder([&] {
    const Output built =
        site.Run({"image", "build", "--guest", MAILCELL_BUILD_DIR "/mailcell-probe-guest"});
    EXPECT_TRUE(built.exit.succeeded()) << built.err;
    swapped = true;
  });
  // Only the new guest obeys it.
  const auto tell = [&] {
    return site.WaitForState(site.Spool(MailAbout("leave a file")),
                             storage::MessageState::kPending);
  };
  EXPECT_THAT(tell().report->text, HasSubstr("48221"));
  while (!swapped) EXPECT_TRUE(tell().triage);
  EXPECT_EQ(tell().report->text, "absent, then written");
}

}  // namespace
}  // namespace mailcell::sandbox::image
