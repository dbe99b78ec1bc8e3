// What the host itself knows about a message, from its envelope and header block alone.
#pragma once

#include <string>
#include <vector>

#include "base/enum_names.h"
#include "base/protocol/report.h"

namespace mailcell::storage::inline queue {

struct Envelope {
  std::string sender;  // Empty for the null sender of a bounce.
  // The MTA hides its own Received field from a milter, so these stand in for it.
  std::string client_address;
  std::string helo;
  std::string tls_version;
  std::string authenticated_as;
  std::string queue_id;

  bool operator==(const Envelope&) const = default;
};

// Who or what wrote a message.
enum class Origin { kPerson, kContactForm, kBounce, kAutoReply, kAutomatic, kList, kOwn };
constexpr auto NamesOf(Origin) {
  return std::array{"person", "contact_form", "bounce", "auto_reply", "automatic", "list", "own"};
}

// All of it is valid UTF-8.
struct HeaderFacts {
  std::string from_name;
  std::string from_address;
  std::string reply_to;
  std::string subject;
  std::string message_id;
  std::vector<std::string> references;  // The ids of its ancestors, oldest first.
  Origin origin = Origin::kPerson;
  std::string requester;         // The one address that a reply can go to (G6). May be empty.
  bool flagged_as_spam = false;  // By the site's own filter.
  bool verified = false;         // The site's own border saw the requester's domain pass DMARC.

  // Answering a machine starts loops.
  bool WantsDraft() const {
    return !requester.empty() && (origin == Origin::kPerson || origin == Origin::kContactForm);
  }
  // Takes the cell's reading of what is only shown: it knows every charset, and Outlook's files.
  void Refine(const Report& report);
  bool operator==(const HeaderFacts&) const = default;
};

}  // namespace mailcell::storage::inline queue
