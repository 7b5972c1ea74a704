#include "ci/matrix/probes.hpp"

#include <fmt/os.h>

#include <cstring>

#include "ci/toolchain/layout.hpp"

namespace samebits::matrix {
namespace {

Words joined(std::initializer_list<Words> parts) {
  Words words;
  for (const Words& part : parts) words.insert(words.end(), part.begin(), part.end());
  return words;
}

/// The probe's own code is integer arithmetic with no undefined behaviour, so these cannot change it.
bool is_about_speed(const std::string& flag) {
  return flag.starts_with("-O") || flag.starts_with("-ffp-contract=") || flag == "-ffast-math";
}

/// Compiles for all the builds. Those that would run the same command share its object.
class Objects {
 public:
  explicit Objects(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// Returns the object's place in `commands`.
  std::size_t add(Words words, const std::string& file) {
    words = joined({words,
                    {"-DSAMEBITS_PROBE", "-Dmain=samebits_unused_main", "-I", headers_, "-c",
                     file.starts_with("-") ? "./" + file : file}});
    const auto [place, is_new] = places_.try_emplace(words, commands.size());
    if (is_new)
      commands.push_back({joined({words, {"-o", path(place->second)}}), path(place->second) + ".log"});
    return place->second;
  }

  std::string path(std::size_t place) const { return folder_ / fmt::format("{}.o", place); }

  std::vector<Command> commands;

 private:
  std::filesystem::path folder_;
  std::string headers_ = find_layout().headers;
  std::map<Words, std::size_t> places_;
};

struct Recipe {
  std::size_t build;
  std::vector<std::size_t> objects{};
  Command link{};
};

/// The variant's flags come last, so that a user's -O2 does not make every build alike.
Recipe recipe_for(std::size_t build, const Configuration& configuration, const Sources& sources,
                  const std::filesystem::path& folder, Objects& objects) {
  Words flags = joined({sources.flags, configuration.flags});
  const auto compiler = [&](bool is_c) {
    return joined({configuration.compiler,
                   {is_c ? "-xc" : "-std=gnu++20"},
                   compile_flags(flags, is_c),
                   configuration.variant});
  };
  Recipe recipe{build};
  Words inputs;
  for (const std::string& file : sources.files) {
    if (!is_linker_input(file)) recipe.objects.push_back(objects.add(compiler(is_c_file(file)), file));
    inputs.push_back(is_linker_input(file) ? file : objects.path(recipe.objects.back()));
  }
  // Last, so that the linker keeps the copy of an inline function that the code under test was built with.
  Words for_main = compiler(false);
  std::erase_if(for_main, is_about_speed);
  recipe.objects.push_back(objects.add(joined({for_main, {"-O2", "-w"}}), folder / "probe.cpp"));
  inputs.insert(std::ranges::find_if(inputs, [](const std::string& file) { return !file.ends_with(".o"); }),
                objects.path(recipe.objects.back()));

  std::erase_if(flags, [](const std::string& flag) { return flag.starts_with("-std="); });
  // MinGW adds ".exe" to a name that lacks it.
  const std::string program = folder / fmt::format("probe-{}.exe", build);
  recipe.link = {joined({configuration.compiler,
                         inputs,
                         flags,
                         configuration.variant,
                         configuration.link,
                         {"-Wno-unused-command-line-argument", "-o", program}}),
                 program + ".log"};
  return recipe;
}

void mark_broken(Build& build, const std::string& reason, const std::filesystem::path& log) {
  constexpr std::size_t most_shown_bytes = 4000;
  fmt::print(stderr, "{}: {}:\n{}\n", build.record.name, reason, read_text(log).substr(0, most_shown_bytes));
  build.record.status = "broken";
  build.record.reason = reason;
}

}  // namespace

std::vector<Build> Probes::build(const Sources& sources, std::span<const Item> items,
                                 std::span<const Configuration> configurations) const {
  fmt::output_file((folder() / "probe.cpp").string()).print("{}", main_source(items));
  std::vector<Build> builds;
  std::vector<Recipe> recipes;
  Objects objects(folder());
  for (const Configuration& configuration : configurations) {
    const Words command = joined({configuration.compiler, configuration.flags, configuration.variant});
    BuildRecord record{configuration.name, "ran", fmt::format("{}", fmt::join(command, " ")), "",
                       configuration.packages};
    if (configuration.missing.empty()) {
      recipes.push_back(recipe_for(builds.size(), configuration, sources, folder(), objects));
    } else {
      record.status = "skipped";
      record.reason = configuration.absence();
    }
    builds.push_back({record});
  }

  const std::vector<int> compiled = run_commands(objects.commands, workers_);
  std::vector<Command> links;
  std::vector<std::size_t> linked_builds;
  for (const Recipe& recipe : recipes) {
    const auto failed =
        std::ranges::find_if(recipe.objects, [&](std::size_t object) { return compiled[object] != 0; });
    if (failed == recipe.objects.end()) {
      links.push_back(recipe.link);
      linked_builds.push_back(recipe.build);
    } else {
      const Command& compile = objects.commands[*failed];
      mark_broken(builds[recipe.build], compile.words.end()[-3] + " does not compile", compile.output);
    }
  }
  const std::vector<int> linked = run_commands(links, workers_);
  for (std::size_t i = 0; i < links.size(); ++i) {
    Build& build = builds[linked_builds[i]];
    if (linked[i] == 0) {
      build.program = joined({configurations[linked_builds[i]].runner, {links[i].words.back()}});
      continue;
    }
    mark_broken(build,
                "the probe does not link. A library serves one platform: name its sources instead, give each "
                "toolchain its own \"flags\" in --configurations FILE, or choose platforms with --on",
                links[i].output);
  }
  return builds;
}

Command Probes::command(const Question& question, const std::filesystem::path& output) const {
  const Words limit = {"timeout", "--foreground", "--kill-after=5", std::to_string(limit_seconds_)};
  return {joined({limit, question.build->program, question.words}), output};
}

std::string Probes::ending(int status, const std::string& last_words) const {
  constexpr int timed_out = 124;
  if (status == timed_out) return fmt::format("it hangs, or needs more than --timeout {}", limit_seconds_);
  const std::string how = status > 128
                              ? fmt::format("it dies by signal {}, {}", status - 128, strsignal(status - 128))
                              : fmt::format("it ends with status {}", status);
  return last_words.empty() ? how : fmt::format("{} after \"{:.200}\"", how, last_words);
}

void Probes::ask(std::span<const Question> questions) const {
  std::vector<Command> commands;
  for (const Question& question : questions)
    commands.push_back(command(question, folder() / fmt::format("answer-{}.txt", commands.size())));
  const std::vector<int> statuses = run_commands(commands, workers_);
  for (std::size_t i = 0; i < questions.size(); ++i) {
    Answers& answers = questions[i].build->answers;
    const std::string last_words = read_answers(commands[i].output, answers);
    if (questions[i].words.size() == 1)
      answers[questions[i].words[0]].ending = ending(statuses[i], last_words);
  }
}

Build import_build(const std::filesystem::path& file, std::span<const Item> items) {
  Build build{{file.string(), "imported"}};
  read_answers(file, build.answers);
  if (build.answers.empty())
    throw CannotRun(file.string() + " holds no output of a probe of this samebits version");
  if (std::ranges::none_of(items,
                           [&](const Item& item) { return build.answers.contains(item.task.key()); })) {
    throw CannotRun(file.string() +
                    " comes from a probe of other declarations, or of another --inputs; export it again");
  }
  for (const Item& item : items) {
    if (Answer& answer = build.answers[item.task.key()]; !answer.has_begun)
      answer.ending = fmt::format("it has no answer; add the output of \"probe {}\" to it", item.task.key());
  }
  return build;
}

}  // namespace samebits::matrix
