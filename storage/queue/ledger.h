// A dispatcher's memory of the queue, in a file of its own host, so that it does not go back when
// the queue does (G8). It holds the latest audit entry that was seen, and the facts of hindsight.h.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "storage/queue/outbox.h"

namespace mailcell::storage::inline queue {

struct Fact;

// Any thread may call, and the processes of a host may share one.
class Ledger {
 public:
  // Makes it if there is none. `outbox` must outlive it.
  static Result<std::unique_ptr<Ledger>> Open(Outbox& outbox, const std::string& state_dir);
  // Has the one in `state_dir`, if there is one, note what has happened. Its dispatcher may be
  // down.
  static Status CatchUp(Outbox& outbox, const std::string& state_dir);
  // What the ledger in `state_dir` knows and `queue` has lost, oldest first.
  static Result<std::vector<Fact>> LostBy(Database& queue, const std::string& state_dir);
  ~Ledger();

  // Notes what has happened since the last call. If the queue has gone back, it has all dispatchers
  // hold their effects, and gives kConflict until a person has settled that.
  Status Follow() { return Follow(nullptr); }
  // The same. Only if it succeeds is the intent noted, and may be carried out.
  Status Witness(const Lease& intent) { return Follow(&intent); }

 private:
  Ledger(Database& queue, std::unique_ptr<Database> own);
  Status Follow(const Lease* intent);

  Database* queue_;
  std::unique_ptr<Database> own_;
};

}  // namespace mailcell::storage::inline queue
