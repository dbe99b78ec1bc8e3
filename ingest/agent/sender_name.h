// Whom to greet. No name is better than a wrong one, so the rules lean towards none.
#pragma once

#include <string>
#include <string_view>

#include "base/classifier/mail_text.h"

namespace mailcell::ingest::agent {

// The sender's given name, or "Dr Okafor" for someone who gives only a title and a family name,
// or nothing. It holds only letters, hyphens, apostrophes and a space. A From name that occurs in
// `our_signature` is the shop's own, as on contact-form mail.
std::string NameToGreet(std::string_view from_name, const classifier::MailText& text,
                        std::string_view our_signature);

}  // namespace mailcell::ingest::agent
