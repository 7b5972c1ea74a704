// Allegro 5: Q16.16, with 256.0 to the turn. docs/libraries.md lists its faults.
#include <allegro5/fmaths.h>

#include <samebits/target.hpp>

SAMEBITS_TARGET(allegro) {
  constexpr int one = 65536;
  constexpr int turn = 256 * one;

  target.sine("al_fixsin", al_fixsin).turn(turn).one(one).domain(-turn / 2, turn / 2);
  target.cosine("al_fixcos", al_fixcos).turn(turn).one(one).domain(-turn / 2, turn / 2);
  target.tangent("al_fixtan", al_fixtan).turn(turn).one(one).domain(-turn / 2, turn / 2);
  target.arcsine("al_fixasin", al_fixasin).turn(turn).one(one);
  target.arccosine("al_fixacos", al_fixacos).turn(turn).one(one);
  target.arctangent("al_fixatan", al_fixatan).turn(turn).one(one);
  target.atan2("al_fixatan2", al_fixatan2).turn(turn);
  target.square_root("al_fixsqrt", al_fixsqrt).one(one);
  target.hypotenuse("al_fixhypot", al_fixhypot).one(one);

  target.multiply("al_fixmul", al_fixmul).one(one);
  target.divide("al_fixdiv", al_fixdiv).one(one);
  target.add("al_fixadd", al_fixadd);
  target.subtract("al_fixsub", al_fixsub);

  target.rescale("al_itofix", al_itofix).one(1).result_one(one);
  target.rescale("al_fixtoi", al_fixtoi).one(one).result_one(1);
  target.rescale("al_fixfloor", al_fixfloor).one(one).result_one(1).rounding(samebits::floor);
  // Above this it reports a range error.
  target.rescale("al_fixceil", al_fixceil)
      .one(one)
      .result_one(1)
      .rounding(samebits::ceiling)
      .domain(INT32_MIN, 32767 * one);
}
