// The built-in agent's steps. Only this folder includes this.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/classifier/mail_text.h"
#include "base/protocol/broker.h"
#include "base/protocol/triage.h"
#include "ingest/agent/case_file.h"

namespace mailcell::ingest::agent {

// The different sums of money in `text`, each as first written: "$42.00", "1.234,50 €", "EUR 42".
// A number with no currency beside it is not one.
std::vector<std::string> FindAmounts(std::string_view text);

// The same, from the lines of a receipt or an invoice that state its total.
std::vector<std::string> FindTotals(std::string_view text);

// The passages, at most two, that answer what the mail asks. They must fit better if the model is
// `unsure` what kind of mail it is.
std::vector<Passage> FindAnswers(const CaseFile& file, bool unsure, Broker& broker);

// Proposes each action by the first of its rules that fits. Adds the fact "proposed.ACTION" for
// those that the host accepts, so that a reply announces no other.
void ProposeByRules(const TriageContext& context, const std::string& category, Broker& broker,
                    CaseFile& file);

// Finds the operator's records that a mail is about.
// Runs each look-up whose arguments are among the facts. If one of its rows is the one that the
// mail is about, adds its columns to the facts as "lookup.column". `needs_an_order` is whether a
// mail that names no order may be taken to be about one.
void AddRecords(const std::vector<Signature>& lookups, bool needs_an_order, Broker& broker,
                CaseFile& file);

// Finds order, invoice and tracking numbers. A number counts only where the text says what it
// is, so a phone number, a date or a postcode does not.
// Each list holds different values in the order of the text. A value is at most 40 ASCII letters,
// digits, `-`, `_` and `/`, so it is safe in a draft.
struct References {
  std::vector<std::string> orders;
  std::vector<std::string> invoices;
  std::vector<std::string> tracking;
};

References FindReferences(std::string_view text);

// Whom to greet. No name is better than a wrong one, so the rules lean towards none.
// The sender's given name, or "Dr Okafor" for someone who gives only a title and a family name,
// or nothing. It holds only letters, hyphens, apostrophes and a space. A From name that occurs in
// `our_signature` is the shop's own, as on contact-form mail.
std::string NameToGreet(std::string_view from_name, const classifier::MailText& text,
                        std::string_view our_signature);

// The one or two sentences of `request` that best tell what happened and what is wanted, as
// written, on one line of at most about 300 bytes.
std::string Summarise(std::string_view request);

// High for a deadline, a danger, a dispute, a repeated request, or a change that must beat the
// dispatch. `category` is empty if it is not known.
Urgency UrgencyOf(std::string_view text, std::string_view category);

}  // namespace mailcell::ingest::agent
