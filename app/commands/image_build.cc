#include "app/command.h"
#include "base/escape.h"
#include "sandbox/cell_factory.h"
#include "sandbox/image/builder.h"

namespace mailcell {
namespace {

class ImageBuild : public Subcommand {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Value("--kernel", recipe_.kernel_package,
                    "A Debian kernel package (.deb) to use in place of a download");
    arguments.Value("--guest", recipe_.guest_program,
                    "A program to bake in place of mailcell-guest");
  }

  Status Run(const std::string& config_flag) override {
    ASSIGN_OR_RETURN(const Config config, LoadConfig(config_flag));
    recipe_.directory = config.sandbox.image_dir;
    ASSIGN_OR_RETURN(const Image image, BuildImage(recipe_));
    RETURN_IF_ERROR(Print(ForTerminal(fmt::format("Baked Linux {} and the guest into {}.\n",
                                                  image.kernel_release, image.directory))));

    // This also leaves a template on disk for the commands that follow.
    ASSIGN_OR_RETURN(const auto factory, CellFactory::Open(config.sandbox));
    ASSIGN_OR_RETURN(const OpenCell cell, factory->MakeCell());
    const std::string& why = factory->why_no_kvm();
    return Print(
        ForTerminal(fmt::format("A cell restores in {:.0f} ms, {}.\n", cell.info().restore_ms,
                                why.empty() ? "under KVM" : "emulated (" + why + ')')));
  }

 private:
  ImageRecipe recipe_;
};

}  // namespace

std::unique_ptr<Subcommand> MakeImageBuild() { return std::make_unique<ImageBuild>(); }

}  // namespace mailcell
