// A model that release 0.1.0 trained loads, and predicts as it did.
#include "tests/system/released/deliberate_changes.h"
#include "tests/system/released/released_host.h"

namespace mailcell::released {
namespace {

// Of a single example, `eval` gives away the label, and the confidence as its calibration error.
TEST(ReleasedModel, PredictsTheSame) {
  const ReleasedHost host;
  const std::vector<Record> predictions = ParseLines(Saved("model/predictions.jsonl"));
  ASSERT_EQ(predictions.size(), 6);
  for (const Record& saved : predictions) {
    const std::string example = saved.at("example").dump();
    const std::string now =
        host.Run({"eval", "-", "--model", SavedPath("model/support.model"), "--json"}, example);
    EXPECT_THAT(Losses({{"mailcell eval", {saved.at("eval")}}},
                       {{"mailcell eval", ParseLines(now)}}, ChangesByMigrations()),
                testing::IsEmpty())
        << example;
  }
}

// Or retraining would judge it by what it has learnt by heart.
TEST(ReleasedModel, KnowsWhatItWasTrainedOn) {
  const Record result =
      Record::parse(ReleasedHost().Run({"eval", SavedPath("model/examples.jsonl"), "--model",
                                        SavedPath("model/support.model"), "--json"}));
  EXPECT_EQ(result.at("trained_on"), 36);
}

}  // namespace
}  // namespace mailcell::released
