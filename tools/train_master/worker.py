"""The training loop, as each process runs it."""

import argparse
import gc
from pathlib import Path
from random import Random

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
"""The first learning rates of the inner layers and of the heads. Both fall to nothing."""
FIRST_TEMPERATURE = 0.45
LAST_TEMPERATURE = 0.12
STRAYS = 0.04
SELF_PLAY_SHARE = 10 / 17
"""The share of the steps that come before the sparring partner is made."""
SPARRING_SHARE = 0.6
"""After that, the share of hands in which the player meets three of it."""
LESSONS = 45
LESSON_HANDS = 32
CHECKPOINT_STEPS = 250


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
    sparring_step = round(SELF_PLAY_SHARE * options.steps)
    gc.disable()

    for step in range(saved["step"], options.steps):
        left = 1 - step / options.steps
        rng = Random(f"training {options.seed} {step} {worker}")
        hands = [Hand(rng, *rng.choice(tables)) for _ in range(HANDS)]
        sparring = np.zeros((HANDS, 4), bool)
        if step == sparring_step:
            partner.load_state_dict(player.state_dict())
            _imitate(partner, [lesson(rng, rng.choices(tables, k=LESSON_HANDS)) for _ in range(LESSONS)])
        if step >= sparring_step:
            for hand in range(round(SPARRING_SHARE * HANDS)):
                sparring[hand] = np.arange(4) != hand % 4
        temperature = LAST_TEMPERATURE + (FIRST_TEMPERATURE - LAST_TEMPERATURE) * left
        actor = Actor(player, rng, temperature, STRAYS, partner, sparring)
        with torch.autocast("cpu", torch.bfloat16):
            errors = losses(player, critic, hands, actor, rng)
        torch.stack(list(errors.values())).sum().backward()
        _add_up([weights.grad for weights in (*inner, *heads)])
        for optimizer, rate in zip((muon, adam), RATES, strict=True):
            optimizer.param_groups[0]["lr"] = rate * min(left, (step + 1) / 20)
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
