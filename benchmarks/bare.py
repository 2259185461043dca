"""The baseline: a discord.py command that makes one durable SQLAlchemy write, and whose answer is its one post."""

import os

import discord
from sqlalchemy import URL, BigInteger, Column, MetaData, Table, event, insert
from sqlalchemy.ext.asyncio import create_async_engine

orders = Table("orders", MetaData(), Column("interaction", BigInteger, primary_key=True))


def main():
    engine = create_async_engine(URL.create("sqlite+aiosqlite", database=os.environ["VOIDPOST_DATABASE"]))
    client = discord.Client(intents=discord.Intents(guilds=True))
    tree = discord.app_commands.CommandTree(client)

    @event.listens_for(engine.sync_engine, "connect")
    def as_durable_as_the_bot(connection, _):
        connection.cursor().execute("PRAGMA journal_mode=WAL")
        connection.cursor().execute("PRAGMA synchronous=FULL")

    @tree.command(description="One write and one post")
    async def order(interaction: discord.Interaction):
        async with engine.begin() as connection:
            await connection.execute(insert(orders), {"interaction": interaction.id})
        await interaction.response.send_message("Done.")

    @client.event
    async def setup_hook():
        async with engine.begin() as connection:
            await connection.run_sync(orders.create)
        await tree.sync()

    client.run(os.environ["DISCORD_TOKEN"])
