#include "milter/callbacks.h"

#include <netdb.h>

#include <algorithm>
#include <array>
#include <exception>
#include <map>

#include <libmilter/mfapi.h>

#include "base/log.h"
#include "base/mail/subject.h"
#include "base/text.h"
#include "milter/answers.h"
#include "milter/intake.h"

namespace mailcell {
namespace {

constexpr unsigned long kActions = SMFIF_ADDHDRS | SMFIF_CHGHDRS;
constexpr std::string_view kOurFields = "x-mailcell-";
// The MTA's own size limit comes long before; this one only bounds our memory.
constexpr std::size_t kMaxMessageBytes = 512 << 20;

// libmilter gives its callbacks no argument of ours.
MilterContext shared;

// libmilter's functions take strings that they do not change as char*.
char* Mutable(const char* text) { return const_cast<char*>(text); }

struct Mail {
  std::string sender;
  std::string authenticated_as;
  std::vector<Recipient> recipients;  // Only ours.
  // All of them, for as long as this may be a colleague's answer to a message in the queue.
  std::vector<std::string> answered;
  std::string raw;
  std::map<std::string, int> forged;  // How often each of our own fields came with the mail.
  Drain::Ticket ticket;
};

// Callbacks of one connection run one at a time, though not always on one thread.
class Connection {
 public:
  explicit Connection(SMFICTX* session) : session_(session) {}

  void set_exact_headers(bool exact) { exact_headers_ = exact; }

  sfsistat Connect(const sockaddr* client) {
    std::array<char, NI_MAXHOST> host{};
    if (client != nullptr) {
      const socklen_t size =
          client->sa_family == AF_INET6 ? sizeof(sockaddr_in6) : sizeof(sockaddr_in);
      getnameinfo(client, size, host.data(), host.size(), nullptr, 0, NI_NUMERICHOST);
    }
    client_address_ = host.data();
    return SMFIS_CONTINUE;
  }

  sfsistat Helo(const char* name) {
    helo_ = TidyHeaderText(name != nullptr ? name : "");
    tls_version_ = Macro("{tls_version}");
    return SMFIS_CONTINUE;
  }

  sfsistat From(std::string_view sender) {
    if (sender.starts_with('<') && sender.ends_with('>')) {
      sender = sender.substr(1, sender.size() - 2);
    }
    mail_ = {.sender = TidyHeaderText(sender), .authenticated_as = Macro("{auth_authen}")};
    return SMFIS_CONTINUE;
  }

  // Always continues. Accepting would skip the recipients that follow, and Postfix strands mail
  // from sendmail(1) if one of its recipients is deferred.
  sfsistat To(const std::string& text) {
    if (!mail_.authenticated_as.empty()) mail_.answered.push_back(text);
    if (auto recipient = shared.router->Recognise(text, Macro("{rcpt_addr}"))) {
      mail_.recipients.push_back(*std::move(recipient));
    }
    return SMFIS_CONTINUE;
  }

  // Called at every step of the content, since not every MTA announces DATA.
  sfsistat Append(std::string_view bytes) {
    const bool ours = !mail_.recipients.empty();
    if (!ours && mail_.answered.empty()) return Pass();
    if (!mail_.ticket) mail_.ticket = shared.drain->Admit();
    if (!mail_.ticket) return ours ? Defer("the service is shutting down") : Pass();
    if (mail_.raw.size() + bytes.size() > kMaxMessageBytes) {
      return ours ? Defer("the message is larger than " + FormatSize(kMaxMessageBytes)) : Pass();
    }
    mail_.raw += bytes;
    return SMFIS_CONTINUE;
  }

  sfsistat Header(std::string_view name, std::string_view value) {
    if (StartsWithIgnoreCase(name, kOurFields)) ++mail_.forged[ToLower(name)];
    // Folds arrive as bare LF.
    return Append(fmt::format("{}:{}{}\r\n", name, exact_headers_ ? "" : " ",
                              ReplaceAll(ReplaceAll(value, "\r\n", "\n"), "\n", "\r\n")));
  }

  sfsistat EndOfHeader() {
    if (!mail_.answered.empty()) {
      const Result<bool> answers =
          IsAnswer(*shared.store, *shared.router, mail_.raw, mail_.answered);
      if (!answers.ok() || !*answers) mail_.answered.clear();
    }
    return Append("\r\n");
  }

  sfsistat EndOfMessage() {
    if (const sfsistat status = Append(""); status != SMFIS_CONTINUE) return status;
    const Envelope envelope{.sender = mail_.sender,
                            .client_address = client_address_,
                            .helo = helo_,
                            .tls_version = tls_version_,
                            .authenticated_as = mail_.authenticated_as,
                            .queue_id = Macro("i")};
    if (!mail_.answered.empty()) {
      const auto taken =
          TakeInAnswer(*shared.store, *shared.router, envelope, mail_.raw, mail_.answered);
      if (!taken.ok())
        Log("answer-not-noted",
            {{"queue_id", envelope.queue_id}, {"reason", taken.error().message}});
      // A copy to the same mailbox is that answer, and no new request.
      std::erase_if(mail_.recipients, [&](const Recipient& recipient) {
        return taken.ok() && std::ranges::count(*taken, shared.router->Route(recipient)->address,
                                                &Spooled::mailbox) > 0;
      });
      // A colleague's mail to others never waits for us.
      if (mail_.recipients.empty()) return Pass();
    }
    const Result<std::vector<std::string>> ids =
        TakeIn(*shared.store, *shared.router, envelope, mail_.recipients, mail_.raw);
    if (!ids.ok()) return Defer(ids.error().message);
    if (!Stamp(*ids)) return Defer("the MTA took no header change");
    mail_ = {};
    return SMFIS_CONTINUE;
  }

  sfsistat Abort() {
    mail_ = {};
    return SMFIS_CONTINUE;
  }

  // For mail that is not ours to keep.
  sfsistat Pass() {
    mail_ = {};
    return SMFIS_ACCEPT;
  }

  // The reason is for our log; the sender learns nothing about this host.
  sfsistat Defer(std::string_view reason) {
    mail_ = {};
    Log("deferred", {{"queue_id", Macro("i")}, {"reason", reason}});
    smfi_setreply(session_, Mutable("451"), Mutable("4.3.0"),
                  Mutable("Cannot store the message now, please try again later"));
    return SMFIS_TEMPFAIL;
  }

 private:
  std::string Macro(const char* name) const {
    const char* value = smfi_getsymval(session_, Mutable(name));
    return TidyHeaderText(value != nullptr ? value : "");
  }

  bool Stamp(const std::vector<std::string>& ids) {
    bool sent = true;
    for (const auto& [name, count] : mail_.forged) {
      // From the last, since Postfix renumbers after each removal and Sendmail does not.
      for (int index = count; index > 0; --index) {
        sent &= smfi_chgheader(session_, Mutable(name.c_str()), index, nullptr) == MI_SUCCESS;
      }
    }
    for (const std::string& id : ids) {
      std::string value = exact_headers_ ? ' ' + id : id;
      sent &= smfi_addheader(session_, Mutable("X-Mailcell-Id"), value.data()) == MI_SUCCESS;
    }
    return sent;
  }

  SMFICTX* session_;
  bool exact_headers_ = false;  // Values come, and go, with their leading space.
  std::string client_address_;
  std::string helo_;
  std::string tls_version_;
  Mail mail_;
};

// Keeps exceptions out of libmilter, and turns them into a deferral.
template <typename Step>
sfsistat Guarded(SMFICTX* session, const Step& step) noexcept {
  try {
    if (smfi_getpriv(session) == nullptr) smfi_setpriv(session, new Connection(session));
    return step(*static_cast<Connection*>(smfi_getpriv(session)));
  } catch (const std::exception& error) {
    Log("deferred", {{"reason", error.what()}});
    return SMFIS_TEMPFAIL;
  }
}

sfsistat Negotiate(SMFICTX* session, unsigned long /*actions*/, unsigned long offered_steps,
                   unsigned long /*unused*/, unsigned long /*unused*/, unsigned long* actions,
                   unsigned long* steps, unsigned long* reserved, unsigned long* reserved_too) {
  *actions = kActions;
  *steps = offered_steps & (SMFIP_HDR_LEADSPC | SMFIP_NOUNKNOWN);
  *reserved = *reserved_too = 0;
  return Guarded(session, [&](Connection& connection) {
    connection.set_exact_headers((*steps & SMFIP_HDR_LEADSPC) != 0);
    return SMFIS_CONTINUE;
  });
}

sfsistat Close(SMFICTX* session) {
  delete static_cast<Connection*>(smfi_getpriv(session));
  smfi_setpriv(session, nullptr);
  return SMFIS_CONTINUE;
}

}  // namespace

Status RegisterCallbacks(const MilterContext& context) {
  shared = context;
  smfiDesc filter{
      .xxfi_name = Mutable("mailcell"), .xxfi_version = SMFI_VERSION, .xxfi_flags = kActions};
  filter.xxfi_negotiate = Negotiate;
  filter.xxfi_connect = [](SMFICTX* session, char*, sockaddr* client) {
    return Guarded(session, [&](Connection& c) { return c.Connect(client); });
  };
  filter.xxfi_helo = [](SMFICTX* session, char* name) {
    return Guarded(session, [&](Connection& c) { return c.Helo(name); });
  };
  filter.xxfi_envfrom = [](SMFICTX* session, char** words) {
    return Guarded(session, [&](Connection& c) { return c.From(words[0]); });
  };
  filter.xxfi_envrcpt = [](SMFICTX* session, char** words) {
    return Guarded(session, [&](Connection& c) { return c.To(words[0]); });
  };
  filter.xxfi_data = [](SMFICTX* session) {
    return Guarded(session, [](Connection& c) { return c.Append(""); });
  };
  filter.xxfi_header = [](SMFICTX* session, char* name, char* value) {
    return Guarded(session, [&](Connection& c) { return c.Header(name, value); });
  };
  filter.xxfi_eoh = [](SMFICTX* session) {
    return Guarded(session, [](Connection& c) { return c.EndOfHeader(); });
  };
  filter.xxfi_body = [](SMFICTX* session, unsigned char* bytes, std::size_t size) {
    const std::string_view chunk(reinterpret_cast<const char*>(bytes), size);
    return Guarded(session, [&](Connection& c) { return c.Append(chunk); });
  };
  filter.xxfi_eom = [](SMFICTX* session) {
    return Guarded(session, [](Connection& c) { return c.EndOfMessage(); });
  };
  filter.xxfi_abort = [](SMFICTX* session) {
    return Guarded(session, [](Connection& c) { return c.Abort(); });
  };
  filter.xxfi_close = Close;
  if (smfi_register(filter) != MI_SUCCESS) return Fail(Code::kFailed, "libmilter refused us");
  return {};
}

}  // namespace mailcell
