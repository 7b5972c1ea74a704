// Faults in how the cores treat whole spans and files.
#include "../lockstep/interface_laws.hpp"
#include "../q31/laws/spans.hpp"
#include "../q31/laws/stores.hpp"

namespace samebits::lockstep {
namespace {

struct SkipsTheTail : Shipped {
  static Status step_all(const BodySpans& bodies, const InputSpans& inputs) {
    const std::size_t count = bodies.x.size();
    const Body last = count == 0 ? Body{} : bodies.get(count - 1);
    Status status = Shipped::step_all(bodies, inputs);
    if (status.ok() && count > 256 && count % 32 == 1) bodies.set(count - 1, last);
    return status;
  }
};

struct ScriptRepeats : Shipped {
  static Input scripted_input(std::int32_t tick) { return Shipped::scripted_input(tick % 1000); }
};

}  // namespace

SAMEBITS_TARGET(lockstep_interfaces) {
  declare_batch_spans<SkipsTheTail>(target);
  target.planted("batch_spans", "holds");
  declare_idle_script<ScriptRepeats>(target);
  target.planted("idle_script", "holds");
}

}  // namespace samebits::lockstep

namespace samebits::q31 {
namespace {

struct CutsLongerSpans : Shipped {
  static Status multiply_all(std::span<const Q31> a, std::span<const Q31> b, std::span<Q31> products) {
    return Shipped::multiply_all(a, b.first(std::min(a.size(), b.size())), products);
  }
};

struct IgnoresAFailedSave : Shipped {
  static SaveReport save_tables(TableStore& store, const Tables& tables, IfDifferent if_different) {
    SaveReport report = q31::save_tables(store, tables, if_different);
    if (report.status.error.find("cannot save") != std::string::npos) report.status = {};
    return report;
  }
};

struct RemovesBeforeSaving : DirectoryStore {
  using DirectoryStore::DirectoryStore;
  Status save(const std::string& name, std::span<const std::uint8_t> bytes) override {
    std::error_code absent;
    std::filesystem::remove(location(name), absent);
    return DirectoryStore::save(name, bytes);
  }
};

}  // namespace

SAMEBITS_TARGET(q31_interfaces) {
  declare_batch_spans<CutsLongerSpans>(target);
  target.planted("batch_spans", "holds");
  declare_store_failures<IgnoresAFailedSave>(target);
  target.planted("store_failures", "holds");
  declare_directory_store<RemovesBeforeSaving>(target);
  target.planted("directory_store", "holds");
}

}  // namespace samebits::q31
