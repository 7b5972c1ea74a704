// gemmlowp's fixed-point helpers. docs/libraries.md lists what was found.
#include <gemmlowp/fixedpoint/fixedpoint.h>

#include <samebits/target.hpp>

namespace {

template <class Integer>
void declare_width(samebits::Target& target, const std::string& suffix) {
  using namespace gemmlowp;
  using Fraction = FixedPoint<Integer, 0>;
  using Whole = FixedPoint<Integer, 4>;
  constexpr std::int64_t one = std::int64_t{1} << Fraction::kFractionalBits;

  target.multiply("SaturatingRoundingDoublingHighMul" + suffix, SaturatingRoundingDoublingHighMul<Integer>)
      .one(one)
      .rounding(samebits::half_up)
      .overflow(samebits::saturate);
  target.rescale("RoundingDivideByPOT" + suffix, [](Integer x) { return RoundingDivideByPOT(x, 5); })
      .one(32)
      .result_one(1)
      .rounding(samebits::half_away);
  target.rescale("SaturatingRoundingMultiplyByPOT" + suffix, SaturatingRoundingMultiplyByPOT<5, Integer>)
      .one(1)
      .result_one(32)
      .overflow(samebits::saturate);
  target.rescale("Rescale" + suffix, [](Integer x) { return Rescale<4>(Fraction::FromRaw(x)).raw(); })
      .one(one)
      .result_one(std::int64_t{1} << Whole::kFractionalBits);
}

}  // namespace

SAMEBITS_TARGET(gemmlowp) {
  declare_width<std::int32_t>(target, "32");
  declare_width<std::int16_t>(target, "16");
  target.add("SaturatingAdd16", gemmlowp::SaturatingAdd<std::int16_t>).overflow(samebits::saturate);
  target.add("SaturatingAdd8", gemmlowp::SaturatingAdd<std::int8_t>).overflow(samebits::saturate);
  // The 32-bit forms overflow a signed integer, and leave it to the caller to stay in range.
  target.add("Add16", gemmlowp::Add<std::int16_t>);
  target.subtract("Sub16", gemmlowp::Sub<std::int16_t>);
}
