// Debian's headless Chromium, driven through WebDriver. Every call throws if the driver refuses it.
#pragma once

#include <optional>
#include <string>

#include "base/files.h"
#include "base/json.h"
#include "base/process.h"

namespace mailcell {

class Browser {
 public:
  enum class Scripts { kOn, kOff };
  // Keys, as WebDriver spells them.
  static constexpr const char* kEnter = "\uE007";
  static constexpr const char* kEscape = "\uE00C";
  static constexpr const char* kControl = "\uE009";

  explicit Browser(Scripts scripts = Scripts::kOn);
  ~Browser();

  void Go(const std::string& url);
  // Each of these takes a CSS selector, and waits until something matches it.
  void Click(const std::string& selector);
  void Type(const std::string& selector, const std::string& keys);
  void Clear(const std::string& selector);
  std::string Text(const std::string& selector);
  std::string Value(const std::string& selector);

  // To whatever has the focus.
  void Press(const std::string& key);
  // The value of a JavaScript expression, as a string.
  std::string Evaluate(const std::string& expression);

 private:
  Json Call(const std::string& path, const Json* body);
  Json Post(const std::string& path, const Json& body);
  std::string Find(const std::string& selector);

  TemporaryDirectory folder_;
  std::string url_;
  std::optional<Process> driver_;
};

}  // namespace mailcell
