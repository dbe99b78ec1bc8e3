// One person's address in all its spellings. Only storage/ includes this.
#pragma once

#include <string>
#include <string_view>

namespace mailcell::storage::inline queue {

// Letter case, quotes, a +tag, a final dot and the encoding of a domain make no difference, just as
// for the addresses of our mailboxes.
class AddressPattern {
 public:
  // `text` is an address, or "@domain" for all addresses there.
  explicit AddressPattern(std::string_view text);

  bool Matches(std::string_view address) const;
  // Errs towards yes: a longer address that has this one within it counts.
  bool OccursIn(std::string_view text) const;

  // Any such text has these two, in lower case.
  const std::string& local() const { return local_; }
  std::string domain_hint() const { return international() ? "@" : '@' + domain_; }

 private:
  bool international() const;
  bool LocalEnds(std::string_view text) const;
  bool DomainBegins(std::string_view text) const;

  std::string local_;   // Without its tag. Empty for a whole domain.
  std::string domain_;  // Empty if it is none, and then nothing matches.
};

}  // namespace mailcell::storage::inline queue
