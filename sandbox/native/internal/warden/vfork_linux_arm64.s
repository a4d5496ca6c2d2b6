#include "textflag.h"

#define SYS_clone 220
#define SYS_exit_group 94
#define VM_VFORK_SIGCHLD 0x4111

// The child shares the parent's stack, so it uses registers alone.

// func vfork(calls *call) int64
TEXT ·vfork(SB), NOSPLIT|NOFRAME, $0-16
	MOVD	calls+0(FP), R9
	MOVD	$VM_VFORK_SIGCHLD, R0
	MOVD	ZR, R1
	MOVD	ZR, R2
	MOVD	ZR, R3
	MOVD	ZR, R4
	MOVD	$SYS_clone, R8
	SVC
	CBZ	R0, next
	MOVD	R0, ret+8(FP)
	RET

next:
	MOVD	0(R9), R8
	MOVD	8(R9), R0
	MOVD	16(R9), R1
	MOVD	24(R9), R2
	MOVD	32(R9), R3
	MOVD	40(R9), R4
	MOVD	48(R9), R5
	SVC
	MOVD	R0, 56(R9)
	ADD	$64, R9
	TBZ	$63, R0, next

failed:
	MOVD	$127, R0
	MOVD	$SYS_exit_group, R8
	SVC
	B	failed
