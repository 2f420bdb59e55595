ALTER TABLE "Tally" ADD COLUMN "firstCallAt" TIMESTAMPTZ(3),
ADD COLUMN "lastCallAt" TIMESTAMPTZ(3);

UPDATE "Tally" t SET "firstCallAt" = c.first, "lastCallAt" = c.last
FROM (
    SELECT "taskId", role, model, coalesce("returnedModel", '') AS returned, min("createdAt") AS first, max("createdAt") AS last
    FROM "Call" GROUP BY 1, 2, 3, 4
) c
WHERE (t."taskId", t.role, t.model, t."returnedModel") = (c."taskId", c.role, c.model, c.returned);
