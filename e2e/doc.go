// Package e2e tests the built program from outside: in a window under Xvfb
// (make test), and installed on a virtual Raspberry Pi (make vm-test).
package e2e
