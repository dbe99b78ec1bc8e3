// A language model's server on loopback, which answers from a script in either provider's format.
#pragma once

#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "base/host/listener.h"

namespace mailcell {

class MockModel {
 public:
  static constexpr int kTokensOfAnAnswer = 120;

  struct Reply {
    int status = 200;  // With 0 it never answers.
    std::string body;  // If empty, one is made of `text`.
    std::string text;
    bool truncated = false;
    std::string fields;  // Of the header, each ending in CRLF.
  };
  struct Request {
    std::string head;  // The request line and the header.
    std::string body;

    // The text of every turn but the system's.
    std::vector<std::string> Turns() const;
  };

  static Reply Says(std::string text) { return {.text = std::move(text)}; }
  static Reply Runs(std::string_view command);
  static Reply Finishes(std::string_view reply, std::string_view category = "order_status");

  // How a server like Ollama reads a prompt: a word or a digit is a token.
  struct Reading {
    int context = 0;  // It drops what is more, without a word. With 0 it reads and counts nothing.
    bool counts_cached = true;  // Some releases of Ollama do not.
  };

  // One reply for each request. The last is repeated. A schema that breaks OpenAI's rules for
  // strict ones is refused, whatever the reply.
  explicit MockModel(std::vector<Reply> script);
  MockModel(std::vector<Reply> script, Reading reading);

  std::string url() const;
  // A [model] table for it, to which more keys can be appended.
  std::string Table() const;
  std::vector<Request> requests() const;

 private:
  void Serve(const Fd& connection);
  int Read(const Request& request);

  std::vector<Reply> script_;
  Reading reading_;
  mutable std::mutex mutex_;
  std::vector<Request> requests_;  // Guarded by mutex_.
  std::string cached_;             // Guarded by mutex_.
  std::unique_ptr<host::Listener> listener_;
};

}  // namespace mailcell
