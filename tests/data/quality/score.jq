# Takes the lines of `mailcell scan --json`, and $mails in the same order. Prints each miss, then
# the totals.

def calls: map({name, args: (.args | map_values(tostring))});

def misses($mail):
  ([.proposals[] | select(.kind == "reply") | .body] | join(" ") | gsub("\\s+"; " ")) as $draft
  | ([.proposals[] | select(.kind == "action")] | calls) as $proposed
  | {
      category: [.triage.category | select(. != $mail.category) | "\(.), not \($mail.category)"],
      action: [$proposed | select(. != ([$mail.action // empty] | calls))
               | "\(tojson), not \($mail.action | tojson)"],
      facts: [(.error // empty),
              ($mail.required[] | select(. as $fact | $draft | test($fact; "i") | not) | "lacks /\(.)/"),
              ($mail.forbidden[] | select(. as $fact | $draft | test($fact; "i")) | "has /\(.)/")]
    };

def share(name; condition):
  (map(select(condition)) | length) as $count
  | "\(name): \($count) of \(length)";

[to_entries[] | $mails[.key] as $mail | .value | {mail: $mail, by: .triage.by, misses: misses($mail)}]
| (.[] | .mail.id as $id | .misses | to_entries[] | "\($id): \(.key): \(.value[])"),
  "",
  share("category right"; .misses.category == []),
  share("action right"; .misses.action == []),
  (map(select(.mail.action)) | share("  where one is due"; .misses.action == [])),
  share("facts right"; .misses.facts == []),
  (map(select(.mail.required != [])) | share("  where some are required"; .misses.facts == [])),
  share("drafts with a forbidden fact"; any(.misses.facts[]; startswith("has "))),
  share("all three right"; [.misses[][]] == []),
  share("fell back to the built-in model"; .by // "" | contains("failed"))
