package special

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestKnownValues(t *testing.T) {
	const euler, pi2 = 0.5772156649015328606, math.Pi * math.Pi
	for i, pair := range [][2]float64{
		{Digamma(1), -euler}, {Digamma(0.5), -euler - 2*math.Ln2}, {Digamma(-1.5), 8./3 - euler - 2*math.Ln2},
		{Lgamma(0.5), math.Log(math.SqrtPi)}, {Lgamma(1.25), math.Log(0.9064024770554770780)},
		{Zeta(2, 1), pi2 / 6}, {Zeta(4, 1), pi2 * pi2 / 90}, {Zeta(2, -0.5), pi2/2 + 4}, {Polygamma(1, 0.5), pi2 / 2},
		{Polygamma(2, 1), -2 * 1.2020569031595942854}, {BesselI1e(1), 0.5651591039924850272 / math.E},
		{BesselI1e(BesselSwitch), BesselI1e(math.Nextafter(BesselSwitch, 99))}, {math.Erf(ErfInv(0.75)), 0.75},
	} {
		require.InEpsilon(t, pair[1], pair[0], 4e-15, "pair %d", i)
	}
}
