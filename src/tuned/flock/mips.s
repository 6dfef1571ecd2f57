# The loops of portable.rs, scheduled for the R3000.
#
# A load from RAM takes six cycles, but the CPU runs on through the next few instructions unless
# they need its result. So unrelated sums are dealt out behind the loads, where they cost nothing.

.set push
.set noreorder
.set noat

.set bird, $4
.set end, $5
.set memory, $6
.set job, $7
.set position, $2
.set velocity, $3
.set x, $8
.set y, $9
.set z, $10
.set sum, $11
.set near, $12
.set word, $13
.set scale, $14
.set shift, $15
.set lag, $24
.set both_127, $25

# \to = bits \low_mask of (\from >> \low), joined to bits \high_mask of (\from >> \high): a pair's
# place in a table. Uses y.
.macro flock_index to, from, low, low_mask, high, high_mask
    srl     y, \from, \high
    andi    y, y, \high_mask
    srl     \to, \from, \low
    andi    \to, \to, \low_mask
    or      \to, \to, y
.endm

.macro flock_function name
    .section .text.\name, "ax", @progbits
    .balign 16
    .globl \name
\name:
.endm

# ---------------------------------------------------------------------------------------------
flock_function bestiary_flock_coast
1:  lw      position, 0(bird)
    lw      velocity, 4(bird)
    addiu   bird, bird, 12
    addu    position, position, velocity
    bne     bird, end, 1b
    sw      position, -12(bird)
    jr      $ra
    nop

# ---------------------------------------------------------------------------------------------
flock_function bestiary_flock_survey
    lw      scale, {SCALE}(job)
    lw      shift, {SHIFT}(job)
    lw      lag, {LAG}(job)
    li      both_127, 0x007F007F
    li      job, 4
1:  lw      position, 0(bird)
    lw      velocity, 4(bird)
    addiu   bird, bird, 12
    addu    z, position, velocity                   # a step ahead
    addiu   x, z, 4*128
    flock_index near, x, 9, 0x7C, 16, 0x7F80
    addu    near, near, memory
    lw      word, {PIXELS}(near)
    srl     z, z, 9
    and     z, z, both_127
    multu   scale, z
    srl     x, x, 7
    andi    x, x, 15
    sllv    x, job, x
    lw      sum, {PIXELS}-4(near)
    or      word, word, x
    sw      word, {PIXELS}(near)
    mflo    z
    addu    z, z, shift
    flock_index z, z, 5, 0xF8, 16, 0x1F00
    addu    z, z, memory
    lw      word, {DISTRICTS}(z)
    sll     x, x, 16
    or      sum, sum, x
    sw      sum, {PIXELS}-4(near)
    sll     x, velocity, 16
    sra     x, x, 16
    subu    y, velocity, x
    lw      sum, {DISTRICTS}+4(z)
    sll     x, x, {COUNT_BITS}
    addiu   x, x, 1
    addu    word, word, x
    sw      word, {DISTRICTS}(z)
    sra     y, y, 16
    and     velocity, velocity, lag
    addu    position, position, velocity
    addu    sum, sum, y
    sw      sum, {DISTRICTS}+4(z)
    bne     bird, end, 1b
    sw      position, -12(bird)
    jr      $ra
    nop

# ---------------------------------------------------------------------------------------------
.set curves, $7
.set push_, $1
.set pixel, $16
.set heading, $17
.set ground, $18
.set course, $19
.set polar, $20
.set predator, $21
.set noise, $22
.set beat, $23
.set both_3ff, $28
.set both_200, $30
.set speed_bias, $31

# Adds the push from a row of the window, whose word has been loaded, and starts to load another
# word in its place. The five instructions after this are free.
.macro flock_row row, next, base=near
    srlv    word, word, pixel
    andi    word, word, 0x7FC
    addu    word, word, memory
    lw      push_, 2048*\row(word)
    lw      word, \next(\base)
    addu    sum, sum, push_
.endm

.macro flock_saved op
    .set flock_slot, 0
    .irp register, 16, 17, 18, 19, 20, 21, 22, 23, 28, 30, 31
    \op     $\register, flock_slot($sp)
    .set flock_slot, flock_slot + 4
    .endr
.endm

flock_function bestiary_flock_steer
    addiu   $sp, $sp, -48
    flock_saved sw
    sw      job, 44($sp)
    lw      scale, {SCALE}(job)
    lw      shift, {SHIFT}(job)
    lw      lag, {LAG}(job)
    lw      predator, {PREDATOR}(job)
    lw      noise, {NOISE}(job)
    lw      beat, {BEAT}(job)
    lw      course, {COURSE}(job)
    lw      polar, {POLAR}(job)
    lw      curves, {CURVES}(job)
    not     lag, lag
    li      x, {HALF}
    addu    shift, shift, x
    li      x, {PREDATOR_BIAS}
    subu    predator, predator, x
    li      both_127, 0x007F007F
    li      both_3ff, 0x03FF03FF
    li      both_200, 0x02000200
    li      speed_bias, {SPEED_BIAS}

1:  lw      velocity, 4(bird)
    lw      position, 0(bird)
    addu    x, velocity, speed_bias
    flock_index x, x, 3, 0x7E, 13, 0x1F80
    addu    x, x, polar
    lhu     heading, 0(x)
    flock_index x, position, 8, 0xFE, 17, 0x3F00
    addu    x, x, course
    lhu     ground, 0(x)
    and     z, velocity, lag
    addu    z, position, z                          # where the survey marked it
    flock_index near, z, 9, 0x7C, 16, 0x7F80
    addu    near, near, memory
    lw      word, {PIXELS}-512(near)
    srl     pixel, z, 7
    andi    pixel, pixel, 15
    li      sum, {LIFT}
    srl     z, z, 9                                 # the nearest corner's current
    and     z, z, both_127

    flock_row 0, {PIXELS}-384
    multu   scale, z
    addiu   beat, beat, {BEAT_STEP}
    ori     x, $zero, {NOISE_FACTOR}
    flock_row 1, {PIXELS}-256
    mflo    z
    addu    z, z, shift
    srl     y, z, 17
    multu   x, noise
    andi    y, y, 0xF80
    flock_row 2, {PIXELS}-128
    srl     z, z, 6
    andi    z, z, 0x7C
    or      z, z, y
    addu    z, z, memory
    mflo    noise
    flock_row 3, {PIXELS}
    srl     x, noise, 9                             # the jitter
    and     x, x, both_127
    addu    sum, sum, x
    andi    x, heading, 0xFF                        # how much of its velocity it keeps
    sll     x, x, 2
    flock_row 4, {PIXELS}+128
    addu    x, x, curves
    andi    y, ground, {GAP}                        # the bell curve
    sll     y, y, 2
    addu    y, y, curves
    srl     heading, heading, 8
    lw      x, {KEEP}(x)
    lw      y, {BELL}(y)
    flock_row 5, {PIXELS}+256
    mult    x, velocity
    srl     x, ground, 8                            # the average of the heading and the way out
    subu    x, x, heading
    sll     x, x, 24
    sra     x, x, 25
    flock_row 6, {PIXELS}+384
    mflo    push_
    addu    sum, sum, push_
    addu    x, x, heading
    andi    x, x, 0xFC
    addu    x, x, curves
    lw      x, {UNITS}(x)
    flock_row 7, {PIXELS}+512
    mult    y, x
    addiu   heading, heading, 6                     # the look
    srl     heading, heading, 1
    andi    heading, heading, 0x78
    andi    x, beat, 0x80
    flock_row 8, {CURRENTS}, z
    or      heading, heading, x
    mflo    x
    addu    sum, sum, x
    subu    x, position, predator
    srl     y, x, 16
    or      y, y, x
    andi    y, y, 0xE000
    beqz    y, 4f
    addu    sum, sum, word

2:  srl     sum, sum, 5
    and     sum, sum, both_3ff
    subu    sum, sum, both_200                      # the new velocity
    srl     x, both_200, 1                          # fast, or in a tight place?
    addu    x, x, sum
    srl     y, x, 16
    or      x, x, y
    andi    x, x, 0xFE00
    andi    y, ground, {TIGHT}
    or      x, x, y
    bnez    x, 5f
    addu    z, position, sum
3:  sw      z, 0(bird)
    sw      sum, 4(bird)
    addiu   bird, bird, 12
    bne     bird, end, 1b
    sw      heading, -4(bird)

    lw      job, 44($sp)
    nop
    sw      noise, {NOISE}(job)
    sw      beat, {BEAT}(job)
    flock_saved lw
    nop
    jr      $ra
    addiu   $sp, $sp, 48

    # Flee the predator.
4:  flock_index x, x, 6, 0x7E, 16, 0x1F80
    addu    x, x, polar
    lhu     x, 0(x)
    nop
    srl     y, x, 8
    andi    y, y, 0xFC
    addu    y, y, curves
    andi    x, x, 0xFF
    sll     x, x, 2
    addu    x, x, curves
    lw      x, {FEAR}(x)
    lw      y, {UNITS}(y)
    nop
    mult    x, y
    mflo    x
    b       2b
    addu    sum, sum, x

    # Look at where the next two steps end, and turn back if either is blocked.
5:  flock_index x, z, 8, 0xFE, 17, 0x3F00
    addu    x, x, course
    lbu     word, 0(x)
    addu    x, z, sum
    flock_index x, x, 8, 0xFE, 17, 0x3F00
    addu    x, x, course
    lbu     x, 0(x)
    nop
    or      x, x, word
    andi    x, x, {BLOCKED}
    beqz    x, 3b
    nop
    negu    sum, velocity
    b       3b
    addu    z, position, sum

# ---------------------------------------------------------------------------------------------
.set looks, $6
.set packet, $7
.set command, $10
.set texel, $11
.set both_1ff, $12
.set both_4, $13

# Writes a sprite's position, and the other two words of the sprite before it.
.macro flock_sprite slot
    lw      position, 12*\slot(bird)
    lw      x, 12*\slot+8(bird)
    srl     position, position, 7
    and     position, position, both_1ff
    subu    position, position, both_4
    sw      position, 12*\slot+8(packet)
    .if \slot
    sw      command, 12*\slot-8(packet)
    sw      texel, 12*\slot(packet)
    .endif
    addu    x, x, looks
    lw      command, 0(x)
    lw      texel, 4(x)
.endm

flock_function bestiary_flock_draw
    li      both_1ff, 0x01FF01FF
    li      both_4, 0x00040004
1:  flock_sprite 0
    flock_sprite 1
    flock_sprite 2
    flock_sprite 3
    flock_sprite 4
    addiu   bird, bird, 60
    sw      command, 52(packet)
    sw      texel, 60(packet)
    bne     bird, end, 1b
    addiu   packet, packet, 64
    jr      $ra
    nop

.set pop
