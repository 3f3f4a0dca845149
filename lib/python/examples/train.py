"""Trains a small masked policy with NumPy alone, and prints its win rate on tasks that it has not seen.

Usage: python3 train.py [UPDATES]
"""

import sys
import time
from pathlib import Path
from typing import Any

import numpy
import satchel
from numpy.typing import NDArray

Array = NDArray[numpy.float32]
SCENE = Path(__file__).with_name("workshop.yaml")
ENVIRONMENTS, HORIZON, HIDDEN, DISCOUNT = 256, 8, 128, 0.9
chance = numpy.random.default_rng(0)


class Policy:
    """One hidden layer. It has an output for each action, and a last one for the state's value."""

    def __init__(self, inputs: int, actions: int) -> None:
        first = chance.normal(0, inputs**-0.5, (inputs + 1, HIDDEN)).astype(numpy.float32)
        self.weights = [first, numpy.zeros((HIDDEN, actions + 1), numpy.float32)]
        self.moments = [[numpy.zeros_like(layer), numpy.zeros_like(layer)] for layer in self.weights]

    def forward(self, seen: Array, mask: NDArray[numpy.bool_]) -> tuple[Array, Array, Array, Array]:
        """Gives the inputs, the hidden layer, the chance of each action, and the value."""
        inputs = numpy.hstack([numpy.minimum(seen, 2), numpy.ones((len(seen), 1), numpy.float32)])
        hidden = numpy.maximum(inputs @ self.weights[0], 0)
        outputs = hidden @ self.weights[1]
        scores = numpy.where(mask, outputs[:, :-1], -numpy.inf)
        odds = numpy.exp(scores - scores.max(axis=1, keepdims=True))
        return inputs, hidden, odds / odds.sum(axis=1, keepdims=True), outputs[:, -1]

    def learn(self, inputs: Array, hidden: Array, odds: Array, actions: NDArray[numpy.int64], advantages: Array) -> None:
        """One step of Adam on the actor-critic gradient, with a small bonus for entropy."""
        logs = numpy.log(odds + 1e-9)
        by_score = (numpy.eye(odds.shape[1], dtype=numpy.float32)[actions] - odds) * advantages[:, None]
        by_score -= 0.003 * odds * (logs - (odds * logs).sum(axis=1, keepdims=True))
        by_output = numpy.hstack([by_score, 0.5 * advantages[:, None]]) / len(inputs)
        gradients = [inputs.T @ (by_output @ self.weights[1].T * (hidden > 0)), hidden.T @ by_output]
        for layer, gradient, (mean, square) in zip(self.weights, gradients, self.moments):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            layer += 0.003 * mean / (numpy.sqrt(square) + 1e-7)


def sample(odds: Array) -> NDArray[numpy.int64]:
    return numpy.asarray((odds / chance.exponential(size=odds.shape)).argmax(axis=1))


def win_rate(policy: Policy, env: satchel.VectorEnv) -> float:
    """Plays each of its tasks once."""
    seen, info = env.reset(seed=0, options={"task": range(env.num_envs)})
    playing, won = numpy.ones(env.num_envs, bool), 0
    while playing.any():
        seen, _, terminated, truncated, info = env.step(sample(policy.forward(seen, info["action_mask"])[2]))
        won += (info["won"] & playing).sum()
        playing &= ~(terminated | truncated)
    return float(won / env.num_envs)


def distinct(tasks: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """A small catalog gives some tasks twice, and the policy must not be tested on one that it has trained on."""
    seen, _ = satchel.VectorEnv(tasks, SCENE, num_envs=len(tasks)).reset(options={"task": range(len(tasks))})
    firsts = numpy.unique(seen, axis=0, return_index=True)[1]
    return [tasks[index] for index in chance.permutation(firsts)]


def train(updates: int) -> None:
    tasks = distinct(satchel.tasks(SCENE, count=3000, length=(2, 6)))
    env = satchel.VectorEnv(tasks[:-500], SCENE, num_envs=ENVIRONMENTS)
    unseen = satchel.VectorEnv(tasks[-500:], SCENE, num_envs=500)
    policy = Policy(len(env.observation_names), len(env.action_names))
    seen, info = env.reset(seed=0)
    ended = numpy.zeros(ENVIRONMENTS, bool)
    start = time.monotonic()
    for update in range(updates + 1):
        if update % max(updates // 10, 1) == 0:
            rate = win_rate(policy, unseen)
            steps = update * HORIZON * ENVIRONMENTS
            print(f"{steps:>9,} steps {time.monotonic() - start:3.0f} s {rate:4.0%} {'#' * round(40 * rate)}", flush=True)
        rollout = []
        for _ in range(HORIZON):
            inputs, hidden, odds, values = policy.forward(seen, info["action_mask"])
            actions, counts = sample(odds), ~ended  # The step after an ending only resets.
            seen, rewards, terminated, truncated, info = env.step(actions)
            ended = terminated | truncated
            rollout.append((inputs, hidden, odds, actions, values, rewards, ended, counts))
        returns, advantages = policy.forward(seen, info["action_mask"])[3], []
        for *_, values, rewards, was_last, counts in reversed(rollout):
            returns = (rewards + DISCOUNT * returns * ~was_last).astype(numpy.float32)
            advantages.append((returns - values) * counts)
        inputs, hidden, odds, actions = (numpy.concatenate([step[part] for step in rollout]) for part in range(4))
        policy.learn(inputs, hidden, odds, actions, numpy.concatenate(advantages[::-1]))


if __name__ == "__main__":
    train(int(sys.argv[1]) if len(sys.argv) > 1 else 300)
