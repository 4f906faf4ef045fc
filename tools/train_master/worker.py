"""The training loop, as each process runs it."""

import argparse
import gc
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import distributed

from tools.train_master.export import weights_file
from tools.train_master.imitation import Lesson, imitation_error, lesson
from tools.train_master.learning import Actor, losses
from tools.train_master.networks import Critic, Player
from tools.train_master.self_play import Hand, settings

WORKERS = 2
HANDS = 256
"""Hands that each worker plays for one step."""
RATES = (6e-3, 1e-3)
"""The highest learning rates of the inner layers and of the heads."""
STRAYS = 0.04
LESSONS = 45
LESSON_HANDS = 32
CHECKPOINT_STEPS = 250


class Step(NamedTuple):
    """The share of the highest learning rate, how freely moves are chosen, and the share of hands spent sparring."""

    rate: float
    temperature: float
    sparring: float


def schedule(steps: int) -> list[Step]:
    """Return a run's steps: self-play, then mostly sparring, then a short return to mostly self-play.

    Sparring alone would bend the player towards one opponent, and cost it points against others.
    """
    main = steps * 17 // 19
    first = [
        Step(min(1 - step / main, (step + 1) / 20), 0.45 - 0.33 * step / main, 0.6 if 17 * step >= 10 * main else 0)
        for step in range(main)
    ]
    left = np.linspace(1, 0, steps - main, endpoint=False).tolist()
    return first + [Step(0.25 * share, 0.1 + 0.1 * share, 0.2) for share in left]


def train(worker: int, options: argparse.Namespace, meeting: Path) -> None:
    """Run one worker. Each plays its own hands, and all make the same change to their networks."""
    distributed.init_process_group("gloo", meeting.as_uri(), rank=worker, world_size=WORKERS)
    torch.set_num_threads(1)
    torch.manual_seed(options.seed)
    player = Player()
    critic = Critic()
    partner = Player()
    inner = [*player.body.parameters(), *critic.body.parameters()]
    heads = [player.points.weight, player.odds.weight, critic.head.weight, critic.sparring]
    muon = torch.optim.Muon(inner, weight_decay=0.03, momentum=0.9, adjust_lr_fn="match_rms_adamw")
    adam = torch.optim.AdamW(heads, fused=True)
    parts = {"player": player, "critic": critic, "partner": partner, "muon": muon, "adam": adam}
    saved = torch.load(options.checkpoint) if options.checkpoint.exists() else {"step": 0}
    for name in parts.keys() & saved.keys():
        parts[name].load_state_dict(saved[name])
    tables = settings(Random(options.seed))
    plan = schedule(options.steps)
    gc.disable()

    for step in range(saved["step"], options.steps):
        share_of_rate, temperature, share_sparring = plan[step]
        rng = Random(f"training {options.seed} {step} {worker}")
        hands = [Hand(rng, *rng.choice(tables)) for _ in range(HANDS)]
        sparring = np.zeros((HANDS, 4), bool)
        if share_sparring and not plan[step - 1].sparring:
            partner.load_state_dict(player.state_dict())
            _imitate(partner, [lesson(rng, rng.choices(tables, k=LESSON_HANDS)) for _ in range(LESSONS)])
        for hand in range(round(share_sparring * HANDS)):
            sparring[hand] = np.arange(4) != hand % 4
        actor = Actor(player, rng, temperature, STRAYS, partner, sparring)
        with torch.autocast("cpu", torch.bfloat16):
            errors = losses(player, critic, hands, actor, rng)
        torch.stack(list(errors.values())).sum().backward()
        _add_up([weights.grad for weights in (*inner, *heads)])
        for optimizer, rate in zip((muon, adam), RATES, strict=True):
            optimizer.param_groups[0]["lr"] = rate * share_of_rate
            optimizer.step()
            optimizer.zero_grad()
        if (step + 1) % CHECKPOINT_STEPS == 0:
            gc.collect()
            if worker == 0:
                unfinished = options.checkpoint.with_suffix(".part")
                torch.save({"step": step + 1} | {name: part.state_dict() for name, part in parts.items()}, unfinished)
                unfinished.replace(options.checkpoint)
                print(step + 1, *(f"{name} {error.item():.2f};" for name, error in errors.items()), flush=True)
    if worker == 0:
        options.output.write_bytes(weights_file(player))


def _imitate(partner: Player, lessons: list[Lesson], passes: int = 6) -> None:
    """Fit the sparring partner to the expert's lessons."""
    trained = [*partner.body.parameters(), partner.points.weight]
    adam = torch.optim.Adam(trained)
    for step, taught in enumerate(lessons * passes):
        imitation_error(partner, taught).backward()
        _add_up([weights.grad for weights in trained])
        adam.param_groups[0]["lr"] = 1e-3 * (1 - step / len(lessons) / passes)
        adam.step()
        adam.zero_grad()


def _add_up(gradients: list[torch.Tensor]) -> None:
    """Replace each gradient by its sum over the workers, in one exchange."""
    joined = torch.cat([gradient.flatten() for gradient in gradients])
    distributed.all_reduce(joined)
    for gradient, part in zip(gradients, joined.split([gradient.numel() for gradient in gradients]), strict=True):
        gradient.copy_(part.view_as(gradient))
