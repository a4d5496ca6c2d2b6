#include "textflag.h"

#define SYS_clone 56
#define SYS_exit_group 231
#define VM_VFORK_SIGCHLD 0x4111

// The child shares the parent's stack, so it uses registers alone.

// func vfork(calls *call) int64
TEXT ·vfork(SB), NOSPLIT|NOFRAME, $0-16
	MOVQ	calls+0(FP), R12
	MOVQ	$VM_VFORK_SIGCHLD, DI
	XORL	SI, SI
	XORL	DX, DX
	XORL	R10, R10
	XORL	R8, R8
	MOVQ	$SYS_clone, AX
	SYSCALL
	TESTQ	AX, AX
	JEQ	next
	MOVQ	AX, ret+8(FP)
	RET

next:
	MOVQ	0(R12), AX
	MOVQ	8(R12), DI
	MOVQ	16(R12), SI
	MOVQ	24(R12), DX
	MOVQ	32(R12), R10
	MOVQ	40(R12), R8
	MOVQ	48(R12), R9
	SYSCALL
	MOVQ	AX, 56(R12)
	ADDQ	$64, R12
	TESTQ	AX, AX
	JGE	next

failed:
	MOVQ	$127, DI
	MOVQ	$SYS_exit_group, AX
	SYSCALL
	JMP	failed
