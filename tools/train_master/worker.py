"""The training loop, as each process runs it."""

import argparse
import gc
from pathlib import Path
from random import Random

import torch
from torch import distributed

from tools.train_master.export import weights_file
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
CHECKPOINT_STEPS = 250


def train(worker: int, options: argparse.Namespace, meeting: Path) -> None:
    """Run one worker. Each plays its own hands, and all make the same change to their networks."""
    distributed.init_process_group("gloo", meeting.as_uri(), rank=worker, world_size=WORKERS)
    torch.set_num_threads(1)
    torch.manual_seed(options.seed)
    player = Player()
    critic = Critic()
    inner = [*player.body.parameters(), *critic.body.parameters()]
    heads = [player.points.weight, player.odds.weight, critic.head.weight]
    muon = torch.optim.Muon(inner, weight_decay=0.03, momentum=0.9, adjust_lr_fn="match_rms_adamw")
    adam = torch.optim.AdamW(heads, fused=True)
    parts = {"player": player, "critic": critic, "muon": muon, "adam": adam}
    saved = torch.load(options.checkpoint) if options.checkpoint.exists() else {"step": 0}
    for name in parts.keys() & saved.keys():
        parts[name].load_state_dict(saved[name])
    tables = settings(Random(options.seed))
    gc.disable()

    for step in range(saved["step"], options.steps):
        left = 1 - step / options.steps
        rng = Random(f"training {options.seed} {step} {worker}")
        hands = [Hand(rng, *rng.choice(tables)) for _ in range(HANDS)]
        actor = Actor(player, rng, LAST_TEMPERATURE + (FIRST_TEMPERATURE - LAST_TEMPERATURE) * left, STRAYS)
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


def _add_up(gradients: list[torch.Tensor]) -> None:
    """Replace each gradient by its sum over the workers, in one exchange."""
    joined = torch.cat([gradient.flatten() for gradient in gradients])
    distributed.all_reduce(joined)
    for gradient, part in zip(gradients, joined.split([gradient.numel() for gradient in gradients]), strict=True):
        gradient.copy_(part.view_as(gradient))
