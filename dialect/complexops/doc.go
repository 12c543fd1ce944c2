// Package complexops is the complex dialect: arithmetic on complex numbers.
package complexops
