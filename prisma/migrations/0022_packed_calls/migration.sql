ALTER TABLE "Call" RENAME COLUMN "packedRequest" TO "packed";
ALTER TABLE "Call" ALTER COLUMN "response" DROP NOT NULL;
ALTER TABLE "RequestDictionary" ADD COLUMN "baseId" TEXT;

-- Cutting a reply out of its call leaves a dead row. By default, their room is reused only once a fifth of the table is dead.
ALTER TABLE "Call" SET (autovacuum_vacuum_scale_factor = 0.01);
