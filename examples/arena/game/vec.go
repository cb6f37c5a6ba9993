package game

import "math"

// The size of the field, in pixels.
const (
	Width  = 800
	Height = 600
)

// Vec is a point or a direction on the field.
type Vec struct{ X, Y float64 }

// Heading returns the direction of an angle, with length 1.
func Heading(angle float64) Vec { return Vec{math.Cos(angle), math.Sin(angle)} }

// Plus returns v + o.
func (v Vec) Plus(o Vec) Vec { return Vec{v.X + o.X, v.Y + o.Y} }

// To returns the way from v to o.
func (v Vec) To(o Vec) Vec { return Vec{o.X - v.X, o.Y - v.Y} }

// Times returns v scaled by k.
func (v Vec) Times(k float64) Vec { return Vec{v.X * k, v.Y * k} }

// Length returns the length of v.
func (v Vec) Length() float64 { return math.Hypot(v.X, v.Y) }

// Angle returns the angle of v, in radians.
func (v Vec) Angle() float64 { return math.Atan2(v.Y, v.X) }

// Unit returns v with length 1, or zero for zero.
func (v Vec) Unit() Vec {
	if v == (Vec{}) {
		return v
	}
	return v.Times(1 / v.Length())
}

// Within returns the point nearest to v in the rectangle from low to high.
func (v Vec) Within(low, high Vec) Vec {
	return Vec{min(max(v.X, low.X), high.X), min(max(v.Y, low.Y), high.Y)}
}
