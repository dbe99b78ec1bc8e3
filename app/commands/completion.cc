// Completion scripts, made from what the commands declare.
#include <map>

#include "app/commands/command.h"
#include "base/text.h"

namespace mailcell::app::commands {
namespace {

// The start of each line of `queue --json` is {"id":"...
constexpr const char* kListIds = "queue --json 2>/dev/null | cut -c8-15";

struct Option {
  std::string name;
  std::string help;
  bool takes_value = false;
};

// A command, or the first word of several.
struct Node {
  std::vector<Option> options{{"--config", "The configuration", true}, {"--help", "Print help"}};
  std::vector<Option> words;  // What may come next.
  bool takes_id = false;
  bool takes_files = false;
};

// By the words that lead to each, with "" for the program itself.
using Tree = std::map<std::string, Node>;

template <NamedEnum Enum>
std::string AllNames() {
  const auto names = NamesOf(Enum{});
  return Join({names.begin(), names.end()}, " ");
}

// Empty where a file is as good a guess as any.
std::string ChoicesFor(std::string_view flag) {
  if (flag == "--state") return AllNames<MessageState>();
  return flag == "--verdict" ? AllNames<Verdict>() : "";
}

class Recorder : public Arguments {
 public:
  explicit Recorder(Node& node) : node_(&node) {}

 private:
  void Add(const Argument& argument) override {
    if (argument.need == Need::kInternal) return;
    const Option option{argument.name, argument.help, !argument.Is<bool>()};
    if (option.name.starts_with('-')) {
      node_->options.push_back(option);
    } else if (option.name == "ID") {
      node_->takes_id = true;
    } else if (option.name == "SHELL") {
      node_->words = {{"bash"}, {"fish"}, {"zsh"}};
    } else if (argument.is_path) {
      node_->takes_files = true;
    }
  }

  Node* node_;
};

Tree CommandTree() {
  Tree tree;
  tree[""].options.push_back({"--version", "Print the version"});
  for (const Entry& entry : CommandTable()) {
    std::string path;
    for (const std::string_view word : Split(entry.name, ' ')) {
      Node& parent = tree[path];
      path.append(path.empty() ? "" : " ").append(word);
      if (!tree.contains(path)) parent.words.push_back({std::string(word), entry.help});
    }
    Recorder recorder(tree[path]);
    entry.Declare(recorder);
  }
  return tree;
}

// For all three shells.
std::string Quoted(std::string_view text) { return '\'' + ReplaceAll(text, "'", R"('\'')") + '\''; }

std::string NamesIn(const std::vector<Option>& options, bool only_with_value = false) {
  std::vector<std::string> names;
  for (const Option& option : options) {
    if (option.takes_value || !only_with_value) names.push_back(option.name);
  }
  return Quoted(Join(names, " "));
}

std::string Described(const std::vector<Option>& options) {
  std::string list;
  for (const Option& option : options) list += ' ' + Quoted(option.name + ':' + option.help);
  return '(' + list + " )";
}

// A function for bash and zsh that describes the command "$1", and fails if there is none.
std::string LookUpFunction(const Tree& tree, bool described) {
  std::string script = "_mailcell_command() {\n  case $1 in\n";
  for (const auto& [path, node] : tree) {
    script += fmt::format("    {}) flags={} next={} valued={} ids={:d} files={:d} ;;\n",
                          Quoted(path), described ? Described(node.options) : NamesIn(node.options),
                          described ? Described(node.words) : NamesIn(node.words),
                          NamesIn(node.options, true), node.takes_id, node.takes_files);
  }
  return script + "    *) return 1 ;;\n  esac\n}\n";
}

std::string Filled(std::string_view script) {
  return ReplaceAll(ReplaceAll(ReplaceAll(script, "@STATES@", ChoicesFor("--state")), "@VERDICTS@",
                               ChoicesFor("--verdict")),
                    "@IDS@", kListIds);
}

std::string BashScript(const Tree& tree) {
  return "# shellcheck shell=bash\n" + LookUpFunction(tree, false) + Filled(R"sh(
_mailcell() {
  local flags next valued ids files command='' config=() choices i
  local word=${COMP_WORDS[COMP_CWORD]} last=${COMP_WORDS[COMP_CWORD-1]}
  _mailcell_command ''
  for ((i = 1; i < COMP_CWORD; i++)); do
    [[ ${COMP_WORDS[i]} == --config ]] && config=(--config "${COMP_WORDS[i+1]}")
    local longer=${command:+$command }${COMP_WORDS[i]}
    _mailcell_command "$longer" && command=$longer
  done
  if [[ " $valued " == *" $last "* ]]; then
    case $last in
      --state) choices='@STATES@' ;;
      --verdict) choices='@VERDICTS@' ;;
      *) files=1 ;;
    esac
  elif [[ $word == -* ]]; then
    choices=$flags files=0
  elif ((ids)); then
    choices=$("$1" "${config[@]}" @IDS@)
  else
    choices=$next
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
  if ((files)) && [[ -z $choices ]]; then compopt -o default 2>/dev/null; fi
  return 0
}
complete -F _mailcell mailcell
)sh");
}

std::string ZshScript(const Tree& tree) {
  return "#compdef mailcell\n" + LookUpFunction(tree, true) + Filled(R"sh(
_mailcell() {
  local valued ids files command longer i last=$words[CURRENT-1]
  local -a flags next config
  _mailcell_command ''
  for ((i = 2; i < CURRENT; i++)); do
    [[ $words[i] == --config ]] && config=(--config ${(Q)words[i+1]})
    longer=${command:+$command }$words[i]
    _mailcell_command "$longer" && command=$longer
  done
  if [[ " $valued " == *" $last "* ]]; then
    case $last in
      --state) compadd @STATES@ ;;
      --verdict) compadd @VERDICTS@ ;;
      *) _files ;;
    esac
  elif [[ $PREFIX == -* ]]; then
    _describe flag flags
  elif ((ids)); then
    compadd -- $($words[1] $config @IDS@)
  elif ((files)); then
    _files
  else
    _describe command next
  fi
}
if [[ $funcstack[1] == _mailcell ]]; then _mailcell "$@"; else compdef _mailcell mailcell; fi
)sh");
}

std::string FishScript(const Tree& tree) {
  std::string script = "set -g __mailcell_commands";
  for (const auto& [path, node] : tree) script += ' ' + Quoted(path);
  script += Filled(R"sh(
function __mailcell_at
    set -l found
    for word in (commandline -opc)[2..]
        contains -- (string join -- ' ' $found $word) $__mailcell_commands; and set -a found $word
    end
    test "$found" = "$argv"
end
function __mailcell_ids
    set -l words (commandline -opc)
    set -l config
    set -l at (contains -i -- --config $words); and set config $words[$at..(math $at + 1)]
    $words[1] $config @IDS@
end
complete -c mailcell -f
)sh");
  for (const auto& [path, node] : tree) {
    const std::string start = "complete -c mailcell -n " + Quoted("__mailcell_at " + path);
    for (const Option& word : node.words) {
      script += fmt::format("{} -a {} -d {}\n", start, word.name, Quoted(word.help));
    }
    for (const Option& option : node.options) {
      const std::string choices = ChoicesFor(option.name);
      const std::string value = choices.empty() ? " -r -F" : " -x -a " + Quoted(choices);
      script += fmt::format("{} -l {}{} -d {}\n", start, option.name.substr(2),
                            option.takes_value ? value : "", Quoted(option.help));
    }
    if (node.takes_id) script += start + " -a '(__mailcell_ids)'\n";
    if (node.takes_files) script += start + " -F\n";
  }
  return script;
}

class CompletionScript : public Subcommand {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Value("SHELL", shell_, "bash, zsh or fish", Need::kRequired);
  }

  Status Run(const std::string& /*config_flag*/) override {
    if (shell_ == "bash") return Print(BashScript(CommandTree()));
    if (shell_ == "zsh") return Print(ZshScript(CommandTree()));
    if (shell_ == "fish") return Print(FishScript(CommandTree()));
    return Fail(Code::kUsage, "there is no completion for {}, only for bash, zsh and fish", shell_);
  }

 private:
  std::string shell_;
};

}  // namespace

std::unique_ptr<Subcommand> MakeCompletion() { return std::make_unique<CompletionScript>(); }

}  // namespace mailcell::app::commands
