//! Boids as a textbook gives them: floats, and every one looks at every other.

const SIGHT: f32 = 32.0;
const SPACE: f32 = 10.0;
const SPEED: f32 = 1.5;
const SEPARATION: f32 = 0.2;
const ALIGNMENT: f32 = 0.05;
const COHESION: f32 = 0.005;

#[derive(Clone, Copy)]
pub struct Boid {
    pub position: [f32; 2],
    pub velocity: [f32; 2],
}

fn length([x, y]: [f32; 2]) -> f32 {
    libm::sqrtf(x * x + y * y)
}

pub fn step(boids: &mut [Boid], min: [f32; 2], max: [f32; 2]) {
    for index in 0..boids.len() {
        let Boid { mut position, mut velocity } = boids[index];
        let (mut away, mut heading, mut middle, mut seen) = ([0.0; 2], [0.0; 2], [0.0; 2], 0.0);
        for (_, other) in boids.iter().enumerate().filter(|other| other.0 != index) {
            let offset = [other.position[0] - position[0], other.position[1] - position[1]];
            let distance = length(offset);
            if distance < SIGHT {
                seen += 1.0;
                for axis in 0..2 {
                    heading[axis] += other.velocity[axis];
                    middle[axis] += offset[axis];
                    if distance < SPACE && distance > 0.0 {
                        away[axis] -= offset[axis] / distance;
                    }
                }
            }
        }
        if seen > 0.0 {
            for axis in 0..2 {
                velocity[axis] += away[axis] * SEPARATION
                    + (heading[axis] / seen - velocity[axis]) * ALIGNMENT
                    + middle[axis] / seen * COHESION;
            }
        }
        let brake = SPEED / length(velocity).max(SPEED);
        for axis in 0..2 {
            velocity[axis] *= brake;
            if !(min[axis]..max[axis]).contains(&(position[axis] + velocity[axis])) {
                velocity[axis] = -velocity[axis];
            }
            position[axis] += velocity[axis];
        }
        boids[index] = Boid { position, velocity };
    }
}
