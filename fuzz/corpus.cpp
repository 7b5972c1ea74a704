#include "fuzz/corpus.hpp"

#include <fmt/format.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <set>

#include "ci/toolchain/process.hpp"
#include "properties/engines/plan.hpp"
#include "properties/simulation/run.hpp"

namespace samebits {
namespace {

using Document = nlohmann::ordered_json;

constexpr int corpus_format = 1;
constexpr std::uintmax_t most_corpus_file_bytes = 16 << 20;

/// Percent-encoded, so that any name is one harmless part of a path.
std::string path_part(const std::string& name) {
  std::string part;
  for (const unsigned char letter : name) {
    const bool is_plain =
        std::isalnum(letter) != 0 || letter == '_' || letter == '-' || (letter == '.' && !part.empty());
    part += is_plain ? std::string(1, static_cast<char>(letter)) : fmt::format("%{:02X}", letter);
  }
  return part;
}

/// In order, less the hidden ones that editors and file managers leave.
std::set<std::filesystem::path> files_under(const std::filesystem::path& folder) {
  std::set<std::filesystem::path> files;
  if (!std::filesystem::is_directory(folder)) return files;
  for (const auto& file : std::filesystem::recursive_directory_iterator(folder)) {
    if (!file.is_directory() && !file.path().filename().string().starts_with(".")) files.insert(file.path());
  }
  return files;
}

void require_keys_among(const Document& object, std::initializer_list<std::string_view> keys) {
  if (!object.is_object()) throw CannotRun(fmt::format("expected an object, found {}", object.type_name()));
  for (const auto& item : object.items()) {
    if (std::ranges::count(keys, item.key()) == 0) throw CannotRun("there is no key " + item.key());
  }
}

const Document& list_at(const Document& object, const char* key) {
  if (!object.at(key).is_array()) throw CannotRun(fmt::format("{} must be a list", key));
  return object.at(key);
}

template <class Read>
auto read_document(const std::filesystem::path& file, Read read) {
  try {
    if (std::filesystem::file_size(file) > most_corpus_file_bytes)
      throw CannotRun("it is larger than 16 MiB");
    const auto refuse_depth = [](int depth, auto, auto&) {
      return depth > 8 ? throw CannotRun("it is nested too deeply") : true;
    };
    const Document document = Document::parse(read_text(file), refuse_depth, true, true);
    if (document.at("format") != corpus_format)
      throw CannotRun("expected format 1 (a later format needs a later samebits)");
    return read(document);
  } catch (const std::exception& error) {
    throw CannotRun(fmt::format("cannot read {}: {}", file.string(), error.what()));
  }
}

Wide integer_in(const Document& number) {
  if (!number.is_number_integer()) throw CannotRun("expected an integer of 64 bits, found " + number.dump());
  return number.is_number_unsigned() ? Wide{number.get<std::uint64_t>()} : Wide{number.get<std::int64_t>()};
}

const char* bits_key(ValueType type) { return type.bits == 32 ? "float_bits" : "double_bits"; }

/// These return why the subject cannot take what is saved.
std::string read_call(const Document& arguments, const Entry& entry, std::vector<Wide>& input) {
  const Subject& subject = entry.subject;
  if (entry.function == nullptr || arguments.size() != subject.arity()) return "its arguments have changed";
  for (std::size_t i = 0; i < subject.arity(); ++i) {
    const ValueType type = subject.arguments[i];
    if (type.is_float ? !arguments[i].contains(bits_key(type)) : arguments[i].is_object())
      return "the type of an argument has changed";
    input.push_back(integer_in(type.is_float ? arguments[i].at(bits_key(type)) : arguments[i]));
  }
  return {};
}

/// A field that was declared since stays idle.
std::string read_script(const Document& saved, const Entry& entry, std::vector<Wide>& input) {
  if (entry.simulation == nullptr) return "it is no longer a simulation";
  const std::vector<std::string>& names = entry.subject.input_names;
  const std::vector<Raw> idle = idle_input(*entry.simulation);
  input = {integer_in(saved.at("start"))};
  for (const Document& hold : list_at(saved, "holds")) {
    require_keys_among(hold, {"ticks", "input"});
    input.push_back(integer_in(hold.at("ticks")));
    const auto fields = input.insert(input.end(), idle.begin(), idle.end());
    for (const auto& item : hold.at("input").items()) {
      const auto name = std::ranges::find(names, item.key());
      if (name == names.end()) return "it has no input field " + item.key();
      fields[name - names.begin()] = integer_in(item.value());
    }
  }
  return {};
}

Regression read_regression(const Document& saved, std::span<const Entry> entries) {
  require_keys_among(saved, {"format", "target", "function", "law", "found", "arguments", "start", "holds"});
  Regression regression;
  regression.named.target = saved.at("target").get<std::string>();
  regression.named.name = saved.at("function").get<std::string>();
  regression.law = saved.at("law").get<std::string>();
  const auto entry = std::ranges::find(entries, regression.named.path(),
                                       [](const Entry& any) { return any.subject.path(); });
  regression.obstacle = entry == entries.end() ? "it is not declared"
                        : saved.contains("holds")
                            ? read_script(saved, *entry, regression.input)
                            : read_call(list_at(saved, "arguments"), *entry, regression.input);
  if (regression.obstacle.empty() && !can_replay(*entry, regression.input))
    regression.obstacle = "it lies outside the declared domain";
  return regression;
}

std::string quoted_text(const std::string& text) {
  return Document(text).dump(-1, ' ', false, Document::error_handler_t::replace);
}

std::string call_members(const Subject& subject, std::span<const Wide> input) {
  std::vector<std::string> arguments;
  for (std::size_t i = 0; i < subject.arity(); ++i) {
    const ValueType type = subject.arguments[i];
    arguments.push_back(type.is_float ? fmt::format(R"({{"{}": {}}})", bits_key(type), input[i])
                                      : fmt::format("{}", input[i]));
  }
  return fmt::format(R"("arguments": [{}])", fmt::join(arguments, ", "));
}

std::string script_members(const Subject& subject, std::span<const Wide> input) {
  const Script script = decode_script(input, subject.arity());
  std::vector<std::string> holds;
  for (const Hold& hold : script.holds) {
    std::vector<std::string> fields;
    fields.reserve(subject.arity());
    for (std::size_t i = 0; i < subject.arity(); ++i) {
      fields.push_back(fmt::format("{}: {}", quoted_text(subject.input_names[i]),
                                   value_of(hold.input[i], subject.arguments[i])));
    }
    holds.push_back(
        fmt::format("\n    {{\"ticks\": {}, \"input\": {{{}}}}}", hold.ticks, fmt::join(fields, ", ")));
  }
  return fmt::format("\"start\": {},\n  \"holds\": [{}\n  ]", script.start, fmt::join(holds, ","));
}

}  // namespace

std::filesystem::path corpus_folder(const std::filesystem::path& corpus, const Subject& subject) {
  return corpus / "v1" / path_part(subject.target) / path_part(subject.name);
}

std::vector<FuzzFinding> replay_folder(FuzzCase& fuzz_case, const std::filesystem::path& folder) {
  std::vector<FuzzFinding> findings;
  for (const std::filesystem::path& file : files_under(folder)) {
    const std::string text = read_text(file);
    if (auto finding = fuzz_case.run_bytes(std::vector<std::uint8_t>(text.begin(), text.end()))) {
      finding->message = fmt::format("{}: {}: {}", file.string(), finding->law, finding->message);
      findings.push_back(*finding);
    }
  }
  return findings;
}

std::string Regression::why_unchecked() const {
  if (!obstacle.empty()) return fmt::format("{} cannot be replayed: {}", file.string(), obstacle);
  if (law != incident_laws[2] || guard::has_sanitizer()) return {};
  return file.string() + " is a sanitizer's finding, so it needs check --sanitize, or fuzz";
}

std::vector<Regression> load_regressions(const std::filesystem::path& corpus,
                                         std::span<const Entry> entries) {
  std::vector<Regression> regressions;
  if (corpus.empty()) return regressions;
  for (const std::filesystem::path& file : files_under(corpus / "regressions")) {
    if (file.extension() != ".json" && file.extension() != ".JSON") continue;
    regressions.push_back(
        read_document(file, [&](const Document& saved) { return read_regression(saved, entries); }));
    regressions.back().file = file;
  }
  return regressions;
}

std::filesystem::path save_regression(const std::filesystem::path& corpus, const Subject& subject,
                                      const FuzzFinding& finding) {
  std::uint64_t digest = 0;
  for (const Wide value : finding.input) digest = probe::absorb(digest, static_cast<std::uint64_t>(value));
  const std::filesystem::path folder =
      corpus / "regressions" / path_part(subject.target) / path_part(subject.name);
  std::filesystem::path file = folder / fmt::format("{}-{:08x}.json", path_part(finding.law), digest >> 32);
  const std::filesystem::path draft = file.string() + ".new";
  std::filesystem::create_directories(folder);
  std::ofstream stream(draft, std::ios::binary);
  stream << fmt::format(
      "{{\n  \"format\": {},\n  \"target\": {},\n  \"function\": {},\n  \"law\": {},\n  \"found\": {},\n  "
      "{}\n}}\n",
      corpus_format, quoted_text(subject.target), quoted_text(subject.name), quoted_text(finding.law),
      quoted_text(finding.message),
      (subject.kind == Kind::simulation ? script_members : call_members)(subject, finding.input));
  stream.close();
  if (!stream) throw std::system_error(errno, std::generic_category(), "cannot write " + file.string());
  std::filesystem::rename(draft, file);
  return file;
}

std::vector<Unreachable> load_unreachable(const std::filesystem::path& corpus) {
  const std::filesystem::path file = corpus / "unreachable.json";
  if (!std::filesystem::exists(file)) return {};
  return read_document(file, [](const Document& document) {
    require_keys_among(document, {"format", "unreachable"});
    std::vector<Unreachable> all;
    for (const Document& item : list_at(document, "unreachable")) {
      require_keys_among(item, {"file", "function", "code", "cpu_lacks", "reason"});
      all.push_back({item.at("file").get<std::string>(), item.value("function", "*"), item.value("code", "*"),
                     item.value("cpu_lacks", ""), item.value("reason", "")});
      if (all.back().reason.empty()) throw CannotRun("the entry for " + all.back().file + " needs a reason");
    }
    return all;
  });
}

}  // namespace samebits
